#include "tempolearn/rules/training/search/list_draft.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "tempolearn/rules/training/search/tables.h"
#include "tempolearn/rules/training/search/tuning.h"

namespace tempolearn::rules {
namespace {

/// The split finder sees rarer outcomes than this many as one.
constexpr int kMostListClasses = 20;
/// The nats that a rule must save in describing the outcomes to say anything new.
constexpr double kLeastNews = 2;
/// Stands in for the frequency of an outcome that a copy completes.
constexpr double kCopiedFrequency = 0.3;

struct NoiseRate {
  double hitCost, missCost;
  explicit NoiseRate(double rate) : hitCost(-std::log(1 - rate)), missCost(-std::log(rate)) {}
};
const std::array kNoiseRates = {NoiseRate(0.015), NoiseRate(0.06)};

/// Adds up the cost of the outcomes, one rule after another.
class OutcomeCost {
 public:
  /// `naming` is the cost of the law's output, and of what came instead at each miss.
  void add(int size, int misses, double naming, double byChance) {
    for (std::size_t rate = 0; rate < kNoiseRates.size(); ++rate) {
      const double byLaw = naming + (size - misses) * kNoiseRates[rate].hitCost + misses * kNoiseRates[rate].missCost;
      laws_[rate] += byLaw;
      mixed_[rate] += std::min(byLaw, byChance);
    }
  }
  double total() const { return std::min(std::ranges::min(laws_), std::ranges::min(mixed_) + kChanceCost); }

 private:
  /// For each rate of noise.
  std::array<double, kNoiseRates.size()> laws_{}, mixed_{};
};

int listClassOf(int outcome) {
  return std::min(outcome, kMostListClasses - 1);
}

std::vector<Condition> conditionsOf(const std::vector<DraftRule>& rules) {
  std::vector<Condition> conditions;
  conditions.reserve(rules.size());
  for (const DraftRule& rule : rules) conditions.push_back(rule.condition);
  return conditions;
}

std::vector<DraftRule> draftRulesOf(const std::vector<Condition>& conditions) {
  std::vector<DraftRule> rules;
  rules.reserve(conditions.size());
  for (const Condition& condition : conditions) rules.push_back({condition});
  return rules;
}

}  // namespace

ListDraft::ListDraft(Features& features, const Interner& outcomes)
    : Draft(features, allPoints(features.examples().size()), listClassOf(outcomes.size() - 1) + 1,
            {.copies = true, .losingRules = true}),
      outcomes_(outcomes),
      leniency_(kLeniency),
      copied_(features.grammar().copies.size()),
      logFactorials_(features.examples().size() + 1),
      counts_(outcomes.size()),
      present_(features.examples().size() + 1) {
  const Examples& examples = features.examples();
  for (int count = 1; count < logFactorials_.size(); ++count) {
    logFactorials_[count] = logFactorials_[count - 1] + std::log(count);
  }
  std::vector<double> frequencies(outcomes.size());
  for (const int outcome : examples.outcomes) frequencies[outcome] += 1.0 / examples.size();
  const auto occurring = std::ranges::count_if(frequencies, [](double frequency) { return frequency > 0; });
  // The last stands for all outcomes that copies complete.
  frequencies.push_back(kCopiedFrequency);
  for (const double frequency : frequencies) {
    noveltyCosts_.push_back(-std::log(frequency));
    namingCosts_.push_back(-std::log(frequency / 2 + 0.5 / std::max<double>(1, occurring)));
  }
  std::ranges::transform(examples.outcomes, residuals_.observed.begin(), listClassOf);
  become({{}});
  guessingCost_ = cost_;
}

const std::vector<int>& ListDraft::outcomesUnder(int copy) {
  const Examples& examples = features_.examples();
  if (copy == kNone) return examples.outcomes;
  if (!copied_[copy].empty()) return copied_[copy];
  const CopyPhrase& phrase = features_.grammar().copies[copy];
  const int* sources = features_.intervalsFor(phrase.variable);
  for (int point = 0; point < examples.size(); ++point) {
    copied_[copy].push_back(
        outcomes_.generalise(examples.outcomes[point], *examples.stream, phrase.copies, {&sources[point], 1}));
  }
  counts_.resize(outcomes_.size());
  noveltyCosts_.resize(outcomes_.size() + 1, noveltyCosts_.back());
  namingCosts_.resize(outcomes_.size() + 1, namingCosts_.back());
  return copied_[copy];
}

// A list that comes back to the same few tests, as the rows of a table do, is cheaper to state than one that does not.
double ListDraft::descriptionCost(const List& list) {
  const Grammar& grammar = features_.grammar();
  const auto sharesKind = [&](const RuleVariable& variable) {
    return std::ranges::any_of(testsUsed_, [&](BinTest used) {
      return std::ranges::any_of(grammar.phrases[used.feature].variables, [&](RuleVariable other) {
        other.rank = variable.rank;
        return other == variable;
      });
    });
  };
  testsUsed_.clear();
  double cost = 0;
  for (const Condition& rule : list) {
    cost += kListRuleCost + (rule.copy == kNone ? 0 : kCopyCost + grammar.copies[rule.copy].cost);
    for (const BinTest test : rule) {
      const Phrase& phrase = grammar.phrases[test.feature];
      if (std::ranges::count(testsUsed_, test) > 0) {
        cost += kRepeatCost;
        continue;
      }
      cost += features_.constantCost(test) + (features_.isNegative(test) && test.form != TestForm::differs ? 1 : 0);
      const int depth = phrase.variables[0].action == kNone ? phrase.variables[0].rank : 0;
      if (std::ranges::count(testsUsed_, test.feature, &BinTest::feature) > 0) {
        cost += kRepeatCost * (1 + depth);
      } else {
        const double own =
            phrase.cost - (std::ranges::all_of(phrase.variables, sharesKind) ? phrase.kindCost - 0.3 : 0);
        cost += kNewFeatureCost + own + kFragilityCost * depth +
                std::max(0.0, own + features_.constantCost(test) - kPlainTestCost);
      }
      testsUsed_.push_back(test);
    }
  }
  // More points have more noise that a test could set apart.
  return cost * std::clamp(0.7 + 0.35 * std::log(features_.examples().size() / 25.0), 0.7, 1.2);
}

double ListDraft::costOf(List& list, double descriptionShare, bool setsResiduals) {
  open_ = fitted_;
  misses_ = 0;
  OutcomeCost outcomeCost;
  int kept = 0, loneRules = 0, previousOutput = kNone;
  for (const Condition& rule : list) {
    const int* outcomes = outcomesUnder(rule.copy).data();
    features_.match(rule, open_, taken_);
    takeOut(open_, taken_);
    int size = 0, distinct = 0, commonest = kNone;
    forEachPoint(taken_, [&](int point) {
      present_[distinct] = outcomes[point];
      distinct += counts_[outcomes[point]]++ == 0;
    });
    if (distinct == 0) continue;
    // What a copy completes has no overall frequency.
    double byFrequency = rule.copy == kNone ? kIndifferenceCost : kInfinity;
    double naming = 0, byChance = 0;
    for (const int outcome : std::span(present_).first(distinct)) {
      size += counts_[outcome];
      naming += counts_[outcome] * namingCosts_[outcome];
      byFrequency += counts_[outcome] * noveltyCosts_[outcome];
      byChance += noveltyCosts_[outcome] - logFactorials_[counts_[outcome] - 1];
      if (commonest == kNone || counts_[outcome] > counts_[commonest]) commonest = outcome;
    }
    naming -= counts_[commonest] * namingCosts_[commonest];
    naming += std::exchange(previousOutput, commonest) == commonest ? kRepeatCost : namingCosts_[commonest];
    outcomeCost.add(size, size - counts_[commonest], naming, std::min(byChance + logFactorials_[size], byFrequency));
    misses_ += size - counts_[commonest];
    if (setsResiduals) setResiduals(rule, size, commonest);
    for (const int outcome : std::span(present_).first(distinct)) counts_[outcome] = 0;
    loneRules += size == 1;
    list[kept++] = rule;
  }
  // The last rule that takes a point takes all that are left.
  list.resize(std::max(kept, 1));
  while (list.back().size() > 0) list.back() = list.back().without(0);
  return outcomeCost.total() + descriptionShare * descriptionCost(list) + (misses_ > 0 ? kLoneRuleCost * loneRules : 0);
}

void ListDraft::setResiduals(const Condition& rule, int size, int commonest) {
  const std::vector<int>& outcomes = outcomesUnder(rule.copy);
  std::vector<Quad> shares(residuals_.quads);
  forEachPoint(taken_, [&](int point) {
    const int of = residuals_.observed[point];
    shares[of / 4][of % 4] += 1 / static_cast<float>(size);
  });
  forEachPoint(taken_, [&](int point) {
    std::ranges::copy(shares, residuals_.row(point));
    if (rule.copy == kNone || outcomes[point] != commonest) return;
    std::fill_n(residuals_.row(point), residuals_.quads, Quad{});
    residuals_.set(point, residuals_.observed[point], 1);
  });
}

void ListDraft::become(List list) {
  list_ = std::move(list);
  cost_ = costOf(list_, 1, true);
  lenientCost_ = costOf(list_, leniency_);
  outcomesCost_ = costOf(list_, 0);
  rules_ = draftRulesOf(list_);
}

void ListDraft::setLeniency(double leniency) {
  leniency_ = leniency;
  become(list_);
}

double ListDraft::insert(const Condition& condition, List& best) {
  double least = kInfinity;
  for (std::size_t place = 0; place < list_.size(); ++place) {
    trial_ = list_;
    trial_.insert(trial_.begin() + static_cast<std::ptrdiff_t>(place), condition);
    const double cost = costOf(trial_, leniency_);
    if (cost >= least || trial_ == list_) continue;
    least = cost;
    best = trial_;
  }
  return least;
}

double ListDraft::gainOf(const Condition& condition) {
  List best;
  const double gain = lenientCost_ - insert(condition, best);
  if (gain > 0 || best.empty()) return gain;
  // Rules that only say again what the list says lose least, and would crowd out those that are on to something.
  const bool saysMore = costOf(best, 0) < outcomesCost_ - kLeastNews;
  return saysMore ? gain : gain - guessingCost_;
}

void ListDraft::add(const Condition& condition) {
  List best = list_;
  insert(condition, best);
  become(std::move(best));
}

DraftRule ListDraft::remove(int rule) {
  DraftRule removed = rules_[rule];
  list_.erase(list_.begin() + rule);
  become(std::move(list_));
  return removed;
}

double ListDraft::prune(List& list, double descriptionShare) {
  double cost = costOf(list, descriptionShare);
  for (List start; start != list;) {
    start = list;
    for (int rule = 0; rule + 1 < start.size(); ++rule) {
      for (int test = kNone; test < start[rule].size(); ++test) {
        trial_ = start;
        if (test == kNone) {
          trial_.erase(trial_.begin() + rule);
        } else {
          trial_[rule] = start[rule].without(test);
        }
        const double tried = costOf(trial_, descriptionShare);
        if (tried >= cost) continue;
        cost = tried;
        list = trial_;
      }
    }
  }
  return cost;
}

ScoredRules ListDraft::scored() {
  List list = list_;
  const double cost = prune(list);
  if (cost < bestCost_ - 1e-9) {
    bestCost_ = cost;
    become(list);
  }
  return {draftRulesOf(list), cost};
}

ListDraft::List ListDraft::withCells(List list, const std::vector<Condition>& cells) {
  costOf(list);
  int fewestMisses = misses_;
  for (const Condition& cell : cells) {
    const List shorter = list;
    for (std::size_t place = shorter.size(); place-- > 0;) {
      trial_ = shorter;
      trial_.insert(trial_.begin() + static_cast<std::ptrdiff_t>(place), cell);
      costOf(trial_);
      if (misses_ >= fewestMisses) continue;
      fewestMisses = misses_;
      list = trial_;
    }
  }
  return list;
}

Job<ScoredRules> ListDraft::withBestTable(std::vector<DraftRule> rules, ScoredRules best, int mostMisses,
                                          int maxRules) {
  const List base = conditionsOf(rules);
  List rival = conditionsOf(best.rules);
  double least = costOf(rival, kTableShare);
  become(base);
  for (const std::vector<Condition>& cells : likeliestTables(features_, residuals_)) {
    List list = withCells(base, cells);
    const double discounted = prune(list, kTableShare), cost = costOf(list);
    if (discounted < least && misses_ <= mostMisses && list.size() <= maxRules) {
      least = discounted;
      best = {draftRulesOf(list), cost};
    }
    co_yield Progress{"evolving", 1};
  }
  co_return best;
}

RuleSet ListDraft::ruleSet(const std::vector<DraftRule>& rules) {
  RuleSet set{Chooser::ordered};
  for (const DraftRule& rule : rules) set.rules.push_back(features_.ruleOf(rule.condition));
  return set;
}

int ListDraft::missesOf(const std::vector<DraftRule>& rules) {
  trial_ = conditionsOf(rules);
  costOf(trial_);
  return misses_;
}

}  // namespace tempolearn::rules
