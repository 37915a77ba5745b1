#include "tempolearn/rules/training/search/weighted_draft.h"

#include <algorithm>
#include <functional>

#include "tempolearn/common/order.h"
#include "tempolearn/rules/training/search/tuning.h"

namespace tempolearn::rules {

WeightedDraft::WeightedDraft(Features& features, const Bits& points, BitSpan heldOut, int classes, Abilities able)
    : Draft(features, points, classes, able), points_(points), heldOut_(points) {
  takeOut(fitted_, heldOut);
  keepOnly(heldOut_, heldOut);
}

void WeightedDraft::start() {
  add({});
  refit();
  guessingCost_ = cost();
  guessingHeldOutLoss_ = lossAt(heldOut_);
}

BitSpan WeightedDraft::fittedOf(const DraftRule& rule) {
  scratch_ = rule.fires;
  for (std::size_t first = 0; first < scratch_.size(); first += fitted_.size()) {
    for (std::size_t word = 0; word < fitted_.size(); ++word) scratch_[first + word] &= fitted_[word];
  }
  return scratch_;
}

double WeightedDraft::descriptionOf(const Condition& condition) {
  if (condition.size() == 1 && condition[0].feature == cheapFeature_ && condition[0].form == TestForm::equals)
    return kLatestActionCost;
  double description = 0;
  for (const BinTest test : condition)
    description += features_.costOf(test) + (features_.isNegative(test) ? kNegativeCost : 0);
  return description;
}

double WeightedDraft::priceOf(const Condition& condition) {
  return (mayBeLong_ ? kLongDescriptionWeight : kDescriptionWeight + ruleCharge_) * descriptionOf(condition);
}

double WeightedDraft::cost() {
  double cost = lossAt(fitted_);
  ruleCharge_ = kChargeShare * cost;
  for (const DraftRule& rule : std::span(rules_).subspan(1)) cost += priceOf(rule.condition) + weightsCost(rule);
  return cost;
}

double WeightedDraft::gainOf(const Condition& condition) {
  if (condition.size() == 0) return 0;
  features_.match(condition, fitted_, scratch_);
  if (countOf(scratch_) * residuals_.quads > kMostRuleWork && scratch_.size() == fitted_.size()) return -guessingCost_;
  return savingAt(scratch_, descriptionOf(condition)) - priceOf(condition);
}

void WeightedDraft::add(const Condition& condition) {
  // With the rule that always fires, a lone "not A" says the same as "A", which is easier to read.
  if (condition.size() == 1 && !features_.isOfAnyAction(condition) && features_.isNegative(condition[0])) {
    BinTest opposite = condition[0];
    opposite.form = opposite.form == TestForm::differs ? TestForm::equals : TestForm::atMost;
    for (int step = 0; step < 3; ++step) {
      add(Condition().with(opposite));
      fit(rules_[0]);
    }
    return;
  }
  Bits fires;
  features_.match(condition, points_, fires);
  const auto twin = std::ranges::find(rules_, fires, &DraftRule::fires);
  if (twin != rules_.end()) return fit(*twin);
  DraftRule& rule = rules_.emplace_back(condition, std::move(fires));
  fit(rule);
  fit(rule);
}

DraftRule WeightedDraft::remove(int index) {
  DraftRule rule = std::move(rules_[index]);
  rules_.erase(rules_.begin() + index);
  shift(rule.fires, rule.weights, -1);
  return rule;
}

void WeightedDraft::putBack(DraftRule rule) {
  shift(rule.fires, rule.weights, 1);
  rules_.push_back(std::move(rule));
}

void WeightedDraft::refit() {
  for (DraftRule& rule : rules_) fit(rule);
}

Job<> WeightedDraft::addRulesForLatestAction(bool areCheap) {
  const auto phrases = std::span(features_.grammar().phrases).first(features_.plainCount());
  const auto latest = std::ranges::find_if(phrases, [](const Phrase& phrase) {
    return phrase.leaf.type == RuleNodeType::attribute && phrase.leaf.attribute == 0 && phrase.variables[0].rank == 0;
  });
  if (latest == phrases.end()) co_return;
  const auto feature = static_cast<std::uint16_t>(latest - phrases.begin());
  if (features_[feature].bins.empty()) co_return;
  if (areCheap) cheapFeature_ = feature;
  for (int bin = 1; bin < features_[feature].binner.binCount(); ++bin) {
    const Condition condition = Condition().with({feature, static_cast<std::uint16_t>(bin)});
    if (gainOf(condition) > 0) add(condition);
    co_yield Progress{"evolving", 0};
  }
  refit();
}

void WeightedDraft::restore(const std::vector<DraftRule>& rules) {
  while (!rules_.empty()) remove(static_cast<int>(rules_.size()) - 1);
  for (const DraftRule& rule : rules) putBack(rule);
}

Job<> WeightedDraft::eliminate(int left, std::vector<Condition>& removed) {
  while (rules_.size() > std::max(left, 1)) {
    std::vector<double> burdens = {-kInfinity};
    for (const DraftRule& rule : std::span(rules_).subspan(1))
      burdens.push_back(priceOf(rule.condition) - helpOf(rule));
    const int count = static_cast<int>(rules_.size());
    std::vector<int> weakest =
        largestFirst(burdens, std::min(count - left, 1 + static_cast<int>(kEliminatedShare * count)));
    for (const int index : weakest) removed.push_back(rules_[index].condition);
    std::ranges::sort(weakest, std::greater());
    for (const int index : weakest) remove(index);
    refit();
    co_yield Progress{"evolving", 1};
  }
}

// The description length already allows for luck, so it is fair evidence beside the held-out loss. A few dozen
// held-out points would be too noisy to go by alone.
Job<> WeightedDraft::trim(int maxRules) {
  std::vector<DraftRule> kept;
  std::vector<Condition> removed;
  const double points = countOf(points_);
  const double ruleCost =
      mayBeLong_ ? 0 : kTrimmedRuleCost * std::min(1.0, points * points / (kAmplePoints * kAmplePoints));
  const double tolerance = std::min(kMostTolerance, kTolerancePerPoint * points);
  co_await eliminate(maxRules, removed);
  for (double least = kInfinity;;) {
    double loss = cost() + lossAt(heldOut_) + kMissCost * misses();
    loss += ruleCost * static_cast<double>(rules_.size());
    least = std::min(least, loss);
    const double excess = loss - least - (rules_.size() == 1 ? kLuck : 0);
    if (excess <= tolerance * least) kept = rules_;
    if (rules_.size() == 1 || excess > 1.5 * tolerance * least + kLuck) break;
    const int count = static_cast<int>(rules_.size());
    co_await eliminate(count - 1 - static_cast<int>(kEliminatedShare * count), removed);
    refit();
  }
  restore(kept);
  co_await vet(heldOut_);
}

// Among many outcomes, luck can pay for a rule's description. It does not carry over to the held-out points.
Job<> WeightedDraft::vet(BitSpan heldOut) {
  std::vector<Condition> removed;
  if (countOf(heldOut) >= kFewestForAVerdict && lossAt(heldOut) >= guessingHeldOutLoss_) co_await eliminate(1, removed);
}

void WeightedDraft::stopHoldingOut() {
  guessingCost_ *= 1.0 * countOf(points_) / std::max(1, countOf(fitted_));
  fitted_ = points_;
  refit();
}

}  // namespace tempolearn::rules
