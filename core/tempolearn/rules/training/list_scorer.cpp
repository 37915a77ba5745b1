#include "tempolearn/rules/training/list_scorer.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace tempolearn::rules {
namespace {

constexpr double kCopyCost = 4;
constexpr double kRuleCost = 0.7;
/// High, because among so many quantities some will set any one noisy point apart.
constexpr double kNewQuantityCost = 2;
constexpr double kRepeatedTestCost = 0.7;
/// For saying again what the rule before said, as the rows of a table do.
constexpr double kEchoCost = 0.6;
constexpr double kRepeatedKindCost = 0.3;
/// For each step back among all events, which any lost or stray event shifts.
constexpr double kFragilityCost = 1.3;
/// What a new test costs beyond this counts twice.
constexpr double kPlainTestCost = 6;
/// For saying that the overall frequencies hold. Without that, any split of many rare outcomes would seem to gain.
constexpr double kIndifferenceCost = 12;
/// For a rule that takes one point, in a stream where that point may well be noise.
constexpr double kLoneRuleCost = 3;

struct NoiseRate {
  double hitCost, missCost;
  explicit NoiseRate(double rate) : hitCost(-std::log(1 - rate)), missCost(-std::log(rate)) {}
};
const std::array kNoiseRates = {NoiseRate(0.015), NoiseRate(0.06)};
/// Stands in for the frequency of an outcome that a copy completes.
constexpr double kCopiedFrequency = 0.3;

/// What a nat of description counts for. More points have more noise that a test could set apart.
double descriptionWeightFor(int points) {
  return std::clamp(0.7 + 0.35 * std::log(points / 25.0), 0.7, 1.2);
}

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

}  // namespace

ListScorer::ListScorer(Pool& pool, Bits training)
    : pool_(pool),
      training_(std::move(training)),
      descriptionWeight_(descriptionWeightFor(pool.examples.size())),
      logFactorials_(pool.examples.size() + 1),
      noveltyCosts_(pool.outcomeCount),
      counts_(pool.outcomeCount),
      present_(pool.examples.size() + 1),
      quantityUses_(pool.quantities.size()),
      kindUses_(pool.grammar.kinds.size()) {
  for (int count = 1; count < logFactorials_.size(); ++count) {
    logFactorials_[count] = logFactorials_[count - 1] + std::log(count);
  }
  for (const int outcome : pool.examples.outcomes) ++noveltyCosts_[outcome];
  const auto occurring = std::ranges::count_if(noveltyCosts_, [](double count) { return count > 0; });
  for (double& cost : noveltyCosts_) {
    const double frequency = cost > 0 ? cost / pool.examples.size() : kCopiedFrequency;
    cost = -std::log(frequency);
    namingCosts_.push_back(-std::log(frequency / 2 + 0.5 / std::max<double>(1, occurring)));
  }
}

void ListScorer::take(const ListRule& rule) {
  taken_ = open_;
  for (const PoolTest test : rule.tests) keepOnly(taken_, pool_.holds(test));
  takeOut(open_, taken_);
}

const Bits& ListScorer::reaching(const RuleList& list, int place) {
  open_ = training_;
  for (int at = 0; at < place; ++at) take(list.rules[at]);
  return open_;
}

double ListScorer::costOf(PoolTest test, const Conjunction& previous) {
  const PoolQuantity& quantity = pool_.quantities[test.quantity];
  const Phrase& phrase = quantity.phrase;
  if (previous.find(test) != kNone) return kEchoCost;
  const bool isRepeat = std::ranges::count(testsUsed_, test) > 0;
  testsUsed_.push_back(test);
  const double comparison = quantity.costOf(test.form) - (isRepeat ? quantity.constantCost / 2 : 0);
  if (std::ranges::count(previous, test.quantity, &PoolTest::quantity) > 0) return kEchoCost + comparison;
  if (std::exchange(quantityUses_[test.quantity], use_) == use_) return kRepeatedTestCost + comparison;
  bool areKindsKnown = true;
  for (const Reference reference : phrase.references)
    areKindsKnown = areKindsKnown && kindUses_[reference.kind] == use_;
  for (const Reference reference : phrase.references) kindUses_[reference.kind] = use_;
  const double cost =
      comparison + (areKindsKnown ? std::min(phrase.cost, phrase.ownCost + kRepeatedKindCost) : phrase.cost);
  int depth = 0;
  for (const Reference reference : phrase.references) depth = std::max(depth, reference.kind == 0 ? reference.rank : 0);
  return kNewQuantityCost + kFragilityCost * depth + cost + std::max(0.0, cost - kPlainTestCost);
}

double ListScorer::descriptionCost(const RuleList& list) {
  ++use_;
  testsUsed_.clear();
  double cost = 0;
  Conjunction previous;
  for (const ListRule& rule : list.rules) {
    cost += kRuleCost + (rule.copy == kNone ? 0 : kCopyCost + pool_.copies[rule.copy].phrase.cost);
    for (const PoolTest test : rule.tests) cost += costOf(test, previous);
    previous = rule.tests;
  }
  return cost;
}

void ListScorer::score(RuleList& list, ListDiagnosis* diagnosis) {
  if (diagnosis != nullptr) {
    diagnosis->owner.resize(pool_.examples.size());
    diagnosis->share.resize(pool_.examples.size());
    diagnosis->missed.clear();
  }
  open_ = training_;
  list.misses = 0;
  OutcomeCost outcomeCost;
  int kept = 0, loneRules = 0, previousOutput = kNone;
  for (const ListRule& rule : list.rules) {
    take(rule);
    const std::span<const int> outcomes = outcomesUnder(rule.copy);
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
    naming += std::exchange(previousOutput, commonest) == commonest ? kEchoCost : namingCosts_[commonest];
    outcomeCost.add(size, size - counts_[commonest], naming, std::min(byChance + logFactorials_[size], byFrequency));
    list.misses += size - counts_[commonest];
    if (diagnosis != nullptr) {
      const float unit = 1 / (static_cast<float>(size) + 0.5F);
      forEachPoint(taken_, [&](int point) {
        diagnosis->owner[point] = kept;
        diagnosis->share[point] = static_cast<float>(counts_[outcomes[point]]) * unit;
        if (outcomes[point] != commonest) diagnosis->missed.push_back(point);
      });
    }
    for (const int outcome : std::span(present_).first(distinct)) counts_[outcome] = 0;
    loneRules += size == 1;
    list.rules[kept++] = rule;
  }
  // The last rule that takes a point takes all that are left.
  list.rules.resize(std::max(kept, 1));
  list.rules.back().tests = {};
  list.cost = outcomeCost.total() + descriptionWeight_ * descriptionCost(list) +
              (list.misses > 0 ? kLoneRuleCost * loneRules : 0);
}

}  // namespace tempolearn::rules
