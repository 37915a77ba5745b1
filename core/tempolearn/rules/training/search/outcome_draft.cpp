#include "tempolearn/rules/training/search/outcome_draft.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "tempolearn/common/order.h"
#include "tempolearn/rules/training/search/tuning.h"

namespace tempolearn::rules {
namespace {

constexpr int kMostClasses = 512;
/// Intervals that start together by chance do so far less often than any of them starts alone.
constexpr int kCoincidenceRatio = 10;
constexpr std::size_t kMostCountedOutcomes = 5;
/// Fitting stops short where a step would save less than this, in nats.
constexpr double kNegligibleSaving = 0.02;

/// Adds up logarithms of probabilities, taking one only when their product is about to underflow.
class LogSum {
 public:
  void add(float factor) {
    product_ *= std::max(factor, 1e-30F);
    if (product_ > 1e-200 && product_ < 1e200) return;
    sum_ += std::log(std::exchange(product_, 1));
  }
  double total() const { return sum_ + std::log(product_); }

 private:
  double sum_ = 0, product_ = 1;
};

}  // namespace

OutcomeClasses::OutcomeClasses(const Interner& outcomes, const OutcomeCounts& overall, int width)
    : classOf(overall.counts.size(), kNone) {
  const int occurred = static_cast<int>(overall.counts.size());
  Outcomes known(outcomes);
  std::vector<int> others;
  for (int outcome = 0; outcome < occurred; ++outcome) {
    const int count = overall.counts[outcome], action = loneActionOf(outcomes.key(outcome), width);
    const std::vector<int> parts = known.partsOf(outcome, width);
    const bool isCoincidence = parts.size() > 1 && std::ranges::all_of(parts, [&](int part) {
                                 return part < occurred && overall.counts[part] >= kCoincidenceRatio * count;
                               });
    if (outcome >= kMostClasses || isCoincidence || (count < 3 && action == kNone && outcome > 0)) {
      pooled.push_back(outcome);
    } else if (action == kNone) {
      others.push_back(outcome);
    } else {
      outcomeOf.push_back(outcome);
      actions.push_back(action);
    }
  }
  outcomeOf.insert(outcomeOf.end(), others.begin(), others.end());
  for (int at = 0; at < size(); ++at) classOf[outcomeOf[at]] = at;
  std::ranges::replace(classOf, kNone, size());
  if (!pooled.empty()) outcomeOf.push_back(kNone);
  frequencies.resize(size());
  for (int outcome = 0; outcome < occurred; ++outcome) {
    frequencies[classOf[outcome]] += 1.0 * overall.counts[outcome] / overall.total;
  }
}

OutcomeDraft::OutcomeDraft(Features& features, const OutcomeClasses& classes, BitSpan heldOut)
    : WeightedDraft(features, allPoints(features.examples().size()), heldOut, classes.size(), {.anyAction = true}),
      classes_(classes) {
  for (int point = 0; point < features.examples().size(); ++point) {
    residuals_.observed[point] = classes.classOf[features.examples().outcomes[point]];
    for (int of = 0; of < classes.size(); ++of) residuals_.set(point, of, static_cast<float>(classes.frequencies[of]));
  }
  start();
}

// The Poisson deviance, which would be exact if all the points had the same probabilities. Where those differ, the
// counts vary less than it assumes, and the same excess means more.
double OutcomeDraft::Sums::saving() const {
  const double evenness = (variance + 0.5) / (expected * (1 - expected / std::max(points, 1.0)) + 0.5);
  const double excess = observed - expected;
  const double shrunk = expected + std::copysign(std::max(0.0, std::abs(excess) - pull()), excess);
  const double deviance = (shrunk > 0 ? shrunk * std::log(shrunk / (expected + 1e-4)) : 0) - (shrunk - expected);
  return deviance / std::clamp(evenness, 0.25, 1.0);
}

double OutcomeDraft::Sums::pull() const {
  return kPull + doubt * std::sqrt(variance);
}

double OutcomeDraft::Sums::worth(double weight) const {
  const double share = std::min(1.0, expected / std::max(points, 1.0));
  return observed * weight + points * std::log1p(share * std::expm1(-weight));
}

const std::vector<OutcomeDraft::Sums>& OutcomeDraft::sumsAt(BitSpan fires, double description) {
  const double doubt = kDoubt * description;
  if (isOfAnyAction(fires)) {
    Sums sums;
    for (int of = 0; of < features_.actionCount(); ++of) {
      float expected = 0, squares = 0;
      int count = 0, observed = 0;
      forEachPoint(fires.subspan(of * points_.size(), points_.size()), [&](int point) {
        const float probability = residuals_.probability(point, of);
        expected += probability;
        squares += probability * probability;
        observed += residuals_.observed[point] == of;
        ++count;
      });
      sums = {sums.points + count, sums.observed + observed, sums.expected + expected,
              sums.variance + expected - squares, doubt};
    }
    return sums_ = {sums};
  }
  const int count = countOf(fires);
  expected_.resize(residuals_.quads);
  squares_.resize(residuals_.quads);
  observed_.assign(classes_.size(), 0);
  forEachPoint(
      fires, [observed = observed_.data(), came = residuals_.observed.data()](int point) { ++observed[came[point]]; });
  // A few quads at a time, whose sums then stay in registers.
  for (int first = 0; first < residuals_.quads; first += kLongestUnrolledRow) {
    withRowLength(std::min(kLongestUnrolledRow, residuals_.quads - first), [&](auto quads) {
      std::array<Quad, kLongestUnrolledRow> expected{}, squares{};
      forEachPoint(fires, [&, rows = residuals_.expected.data() + first, length = residuals_.quads](int point) {
        for (int quad = 0; quad < quads; ++quad) {
          const Quad probabilities = rows[point * length + quad];
          expected[quad] += probabilities;
          squares[quad] += probabilities * probabilities;
        }
      });
      for (int quad = 0; quad < quads; ++quad) {
        expected_[first + quad] = expected[quad];
        squares_[first + quad] = squares[quad];
      }
    });
  }
  work_ += 1.0 * count * residuals_.quads;
  sums_.resize(classes_.size());
  for (int of = 0; of < classes_.size(); ++of) {
    const double expected = expected_[of / 4][of % 4];
    sums_[of] = {1.0 * count, 1.0 * observed_[of], expected, std::max(0.0, expected - squares_[of / 4][of % 4]), doubt};
  }
  return sums_;
}

double OutcomeDraft::savingAt(BitSpan fires, double description) {
  double saving = 0;
  for (const Sums& sums : sumsAt(fires, description)) {
    // One occurrence is no evidence: some rule could be fitted around any rare outcome.
    if (sums.observed > 1 || sums.expected > 1) saving += std::max(0.0, sums.saving() - kWeightCost);
  }
  return saving;
}

// Newton's method for each weight, under a lasso penalty. A ridge would make two rules that say the same cheaper than
// one with twice the weight.
void OutcomeDraft::fit(DraftRule& rule) {
  const std::vector<Sums>& all = sumsAt(fittedOf(rule), descriptionOf(rule.condition));
  rule.weights.resize(all.size());
  steps_.assign(all.size(), 0);
  double saving = 0;
  for (std::size_t of = 0; of < all.size(); ++of) {
    const Sums& sums = all[of];
    const double weight = rule.weights[of], excess = sums.observed - sums.expected;
    const double slope = excess - std::copysign(sums.pull(), weight != 0 ? weight : excess) - kRidge * weight;
    double step = 0;
    if (weight == 0) {
      if (slope * excess > 0 && sums.saving() > kWeightCost)
        step = std::log((sums.expected + slope + kRidge) / (sums.expected + kRidge));
    } else {
      step = kDamping * std::copysign(std::log1p(std::abs(slope) / (sums.variance + kRidge)), slope);
      if (step / weight < -1 || (sums.worth(weight) < kWeightCost / 2 && sums.saving() < kWeightCost / 2))
        step = -weight;
    }
    steps_[of] = static_cast<float>(step);
    saving += step == -weight && step != 0 ? 1 : std::abs(step * slope) / 2;
  }
  if (saving < kNegligibleSaving) return;
  for (std::size_t of = 0; of < all.size(); ++of) rule.weights[of] += steps_[of];
  shift(rule.fires, steps_, 1);
}

void OutcomeDraft::setFactors(std::span<const float> weights, float times) {
  factors_.assign(residuals_.quads, Quad{1, 1, 1, 1});
  for (std::size_t of = 0; of < weights.size(); ++of) {
    if (weights[of] != 0) factors_[of / 4][of % 4] = static_cast<float>(std::exp(1.0 * times * weights[of]));
  }
}

void OutcomeDraft::shift(BitSpan fires, std::span<const float> weights, float times) {
  setFactors(weights, times);
  Bits anywhere;
  if (isOfAnyAction(fires)) {
    const float factor = factors_[0][0];
    anywhere.resize(points_.size());
    for (int of = 0; of < features_.actionCount(); ++of) {
      const BitSpan run = fires.subspan(of * points_.size(), points_.size());
      forEachPoint(run, [&](int point) { residuals_.set(point, of, factor * residuals_.probability(point, of)); });
      for (std::size_t word = 0; word < run.size(); ++word) anywhere[word] |= run[word];
    }
    fires = anywhere;
    factors_[0][0] = 1;
  }
  work_ += 1.0 * countOf(fires) * residuals_.quads;
  withRowLength(residuals_.quads, [&](auto quads) {
    forEachPoint(fires, [quads, factors = factors_.data(), rows = residuals_.expected.data()](int point) {
      Quad* row = rows + point * quads;
      Quad sum{};
      for (int quad = 0; quad < quads; ++quad) sum += row[quad] * factors[quad];
      const float scale = 1 / sumOf(sum);
      for (int quad = 0; quad < quads; ++quad) row[quad] = row[quad] * factors[quad] * scale;
    });
  });
}

double OutcomeDraft::helpOf(const DraftRule& rule) {
  if (isOfAnyAction(rule.fires)) {
    const double loss = lossAt(fitted_);
    shift(rule.fires, rule.weights, -1);
    const double lossWithout = lossAt(fitted_);
    shift(rule.fires, rule.weights, 1);
    return lossWithout - loss;
  }
  setFactors(rule.weights, -1);
  LogSum totals;
  double help = 0;
  forEachPoint(fittedOf(rule), [&](int point) {
    Quad sum{};
    for (int quad = 0; quad < residuals_.quads; ++quad) sum += residuals_.row(point)[quad] * factors_[quad];
    totals.add(sumOf(sum));
    help += rule.weights[residuals_.observed[point]];
  });
  return help + totals.total() - weightsCost(rule);
}

double OutcomeDraft::lossAt(BitSpan points) const {
  LogSum sum;
  forEachPoint(points, [&](int point) { sum.add(residuals_.probability(point, residuals_.observed[point])); });
  return -sum.total();
}

double OutcomeDraft::weightsCost(const DraftRule& rule) const {
  return kWeightCost *
         static_cast<double>(std::ranges::count_if(rule.weights, [](float weight) { return weight != 0; }));
}

int OutcomeDraft::misses() const {
  const int named = classes_.size() - (classes_.pooled.empty() ? 0 : 1);
  int misses = 0;
  forEachPoint(points_, [&](int point) {
    const int came = residuals_.observed[point];
    const float probability = residuals_.probability(point, came);
    bool isMiss = came >= named;
    for (int of = 0; of < named && !isMiss && probability <= 0.5F; ++of)
      isMiss = residuals_.probability(point, of) > probability;
    misses += isMiss;
  });
  return misses;
}

CoreRule OutcomeDraft::describe(const DraftRule& drafted) {
  CoreRule rule = features_.ruleOf(drafted.condition);
  shift(drafted.fires, drafted.weights, -1);
  const std::vector<Sums> without = sumsAt(fittedOf(drafted));
  shift(drafted.fires, drafted.weights, 1);
  rule.seen.total = static_cast<int>(without[0].points);
  if (isOfAnyAction(drafted.fires)) {
    rule.output = kAnyAction;
    rule.weight = drafted.weights[0];
    rule.right = static_cast<int>(without[0].observed);
    return rule;
  }
  std::vector<double> importances, counts;
  for (int of = 0; of < classes_.size(); ++of) {
    const bool isPool = classes_.outcomeOf[of] == kNone;
    importances.push_back(isPool ? -1 : without[of].saving());
    counts.push_back(isPool ? 0 : without[of].observed);
  }
  for (const int of : largestFirst(importances)) {
    if (drafted.weights[of] == 0) continue;
    rule.effects.push_back(
        {classes_.outcomeOf[of], drafted.weights[of], static_cast<int>(without[of].observed), without[of].expected});
  }
  for (const int of : largestFirst(counts, kMostCountedOutcomes)) {
    if (counts[of] == 0) break;
    rule.seen.outcomes.push_back(classes_.outcomeOf[of]);
    rule.seen.counts.push_back(static_cast<int>(counts[of]));
    rule.seen.delays.push_back(kMissing);
  }
  if (!rule.effects.empty() && rule.effects[0].outcome != kNone) {
    rule.output = rule.effects[0].outcome;
    rule.weight = rule.effects[0].weight;
    rule.right = rule.effects[0].count;
  } else if (!rule.seen.outcomes.empty()) {
    rule.output = rule.seen.outcomes[0];
    rule.right = rule.seen.counts[0];
  }
  return rule;
}

RuleSet OutcomeDraft::ruleSet() {
  RuleSet set{.chooser = Chooser::additive, .pooled = classes_.pooled};
  for (const DraftRule& rule : std::span(rules_).subspan(1)) set.rules.push_back(describe(rule));
  set.rules.push_back(describe(rules_[0]));
  return set;
}

Job<RuleSet> OutcomeDraft::ranked(RuleSet set) {
  std::vector<Condition> conditions, removed;
  for (const DraftRule& rule : std::span(rules_).subspan(1)) conditions.push_back(rule.condition);
  const double hitRateOfAll = hitRate();
  co_await eliminate(kListedRules, removed);
  if (!removed.empty()) set.hitRates = {hitRate(), hitRateOfAll};
  co_await eliminate(1, removed);
  const std::vector<CoreRule> unranked = set.rules;
  for (std::size_t at = 0; at < removed.size(); ++at) {
    set.rules[removed.size() - 1 - at] = unranked[std::ranges::find(conditions, removed[at]) - conditions.begin()];
  }
  co_return set;
}

}  // namespace tempolearn::rules
