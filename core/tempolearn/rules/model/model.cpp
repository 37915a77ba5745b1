#include "tempolearn/rules/model/model.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/common/lists.h"
#include "tempolearn/data/allen.h"
#include "tempolearn/rules/model/bits.h"

namespace tempolearn::rules {
namespace {

bool isIndex(double index, std::size_t count) {
  return index >= 0 && index < static_cast<double>(count) && index == std::floor(index);
}

bool areIndices(const std::vector<int>& indices, std::size_t count) {
  return std::ranges::all_of(indices, [&](int index) { return isIndex(index, count); });
}

bool isValueOf(const RuleVocabulary& vocabulary, int attribute, double value) {
  return vocabulary.isNumeric(attribute) ? std::isfinite(value) : isIndex(value, vocabulary.names.size());
}

void checkVocabulary(const RuleVocabulary& vocabulary) {
  const std::size_t width = vocabulary.attributes.size();
  requireModel(risesStrictly(vocabulary.names), "its names are out of order");
  requireModel(width > 0 && vocabulary.types.size() == width && vocabulary.types[0] == AttributeType::category &&
                   areIndices(vocabulary.outputs, width) && !vocabulary.outputs.empty() && vocabulary.outputs[0] == 0 &&
                   areIndices(vocabulary.position, width) && risesStrictly(vocabulary.instants),
               "its attributes do not match");
  requireModel(isIndex(vocabulary.horizon - 1.0, kLongestHorizon), "its horizon is out of range");
}

void checkOutcome(const RuleVocabulary& vocabulary, const std::vector<double>& outcome) {
  const std::size_t width = vocabulary.outputs.size();
  bool isSound = outcome.size() % width == 0;
  for (std::size_t at = 0; at < outcome.size(); ++at) {
    const int attribute = vocabulary.outputs[at % width];
    const bool isLeftOpen = std::isnan(outcome[at]) ? attribute > 0 || (vocabulary.ends && outcome.size() == width)
                                                    : outcome[at] == kCopied && outcome.size() == width;
    isSound = isSound && (isLeftOpen || isValueOf(vocabulary, attribute, outcome[at]));
  }
  requireModel(isSound, "an outcome has an unknown value");
}

/// Whether the outcome exists, and the copies fill in all that it leaves open.
bool isSoundOutcome(const CoreRuleModel& model, int index, const std::vector<RuleCopy>& copies) {
  if (!isIndex(index, model.outcomes.size())) return false;
  const std::vector<double>& outcome = model.outcomes[index];
  for (std::size_t place = 0; place < outcome.size(); ++place) {
    if (outcome[place] != kCopied) continue;
    if (std::ranges::count(copies, model.vocabulary.outputs[place], &RuleCopy::attribute) == 0) return false;
  }
  return true;
}

void checkCounts(const CoreRuleModel& model, const OutcomeCounts& seen, const std::vector<RuleCopy>& copies = {}) {
  const std::size_t size = seen.outcomes.size();
  bool isSound = seen.counts.size() == size && seen.delays.size() == size;
  double left = seen.total;
  for (std::size_t at = 0; isSound && at < size; ++at) {
    left -= seen.counts[at];
    isSound = seen.counts[at] > 0 && isSoundOutcome(model, seen.outcomes[at], copies);
  }
  requireModel(isSound && left >= 0, "its counts do not add up");
}

bool isSoundVariable(const RuleVocabulary& vocabulary, const RuleVariable& variable, bool isAboutAnyAction) {
  if (variable.isFree()) return variable == RuleVariable();
  return (variable.action == kNone || (variable.action == kAnyAction && isAboutAnyAction) ||
          isIndex(variable.action, vocabulary.names.size())) &&
         isIndex(variable.rank, vocabulary.horizon) &&
         (variable.attribute == kNone || (isIndex(variable.attribute, vocabulary.types.size()) &&
                                          isValueOf(vocabulary, variable.attribute, variable.value)));
}

bool isSoundNode(const RuleVocabulary& vocabulary, const RuleNode& node, std::size_t variables) {
  return (node.variableCount() < 1 || isIndex(node.first, variables)) &&
         (node.variableCount() < 2 || isIndex(node.second, variables)) && std::isfinite(node.value) &&
         isIndex(node.attribute, vocabulary.types.size()) && isIndex(node.otherAttribute, vocabulary.types.size()) &&
         (node.type != RuleNodeType::attribute || isValueOf(vocabulary, node.attribute, node.value)) &&
         (node.type != RuleNodeType::relation || isIndex(node.value, kRelationCount));
}

void checkRule(const CoreRuleModel& model, Chooser chooser, const CoreRule& rule) {
  const RuleVocabulary& vocabulary = model.vocabulary;
  const bool isAboutAnyAction = rule.output == kAnyAction && chooser == Chooser::additive;
  bool isSound = rule.condition.size() <= 4 * kMostTests && rule.variables.size() <= 2 * kMostTests + 1 &&
                 std::ranges::count_if(rule.variables, &RuleVariable::isFree) <=
                     (chooser == Chooser::paper ? kMostFreeVariables : 0) &&
                 (isAboutAnyAction || isSoundOutcome(model, rule.output, rule.copies)) && std::isfinite(rule.weight) &&
                 (chooser == Chooser::ordered || rule.copies.empty()) && rule.right >= 0 &&
                 rule.right <= rule.seen.total;
  for (const RuleVariable& variable : rule.variables) {
    isSound = isSound && isSoundVariable(vocabulary, variable, isAboutAnyAction);
  }
  for (const RuleEffect& effect : rule.effects) {
    isSound = isSound && (effect.outcome == kNone || isIndex(effect.outcome, model.overall.outcomes.size())) &&
              std::isfinite(effect.weight) && effect.count >= 0 && effect.count <= rule.seen.total &&
              effect.expected >= 0;
  }
  int awaited = rule.condition.empty() ? 0 : 1;
  for (const RuleNode& node : rule.condition) {
    isSound = isSound && awaited > 0 && isSoundNode(vocabulary, node, rule.variables.size());
    awaited += node.childCount() - 1;
  }
  for (const RuleCopy& copy : rule.copies) {
    isSound = isSound && isIndex(copy.variable, rule.variables.size()) &&
              isIndex(copy.attribute, vocabulary.types.size()) && isIndex(copy.from, vocabulary.types.size()) &&
              vocabulary.isNumeric(copy.attribute) == vocabulary.isNumeric(copy.from);
  }
  requireModel(isSound && awaited == 0, "a rule is not well formed");
  checkCounts(model, rule.seen, rule.copies);
}

void checkRuleSet(const CoreRuleModel& model, const RuleSet& set) {
  requireModel(set.chooser != Chooser::auto_ && set.markovShare >= 0 && set.markovShare <= 1 &&
                   (set.chooser == Chooser::paper ? set.rules.size() <= kWordBits : set.contexts.empty()) &&
                   risesStrictly(set.pooled) && areIndices(set.pooled, model.overall.outcomes.size()),
               "its chooser does not fit its rules");
  for (const CoreRule& rule : set.rules) checkRule(model, set.chooser, rule);
  for (const CoreContext& context : set.contexts) {
    requireModel(areIndices(context.rules, set.rules.size()) && context.seen.total > 0, "a context is not well formed");
    checkCounts(model, context.seen);
  }
}

void checkWaits(const CoreRuleModel& model, const WaitModel& waits) {
  // No wait is anywhere near the exponential of this, and sums of it stay finite.
  const auto isModest = [](double logarithm) { return std::abs(logarithm) < 1000; };
  bool isSound = waits.seen.size() == waits.rules.size() && std::ranges::all_of(waits.bounds, isModest) &&
                 risesStrictly(waits.bounds) && (waits.rules.empty() || waits.errors.size() == waits.bounds.size() + 1);
  for (const auto& [median, low, high] : waits.seen) isSound = isSound && std::isfinite(median + low + high);
  for (const std::vector<double>& errors : waits.errors) {
    isSound = isSound && errors.size() == kWaitLevels.size() && std::ranges::all_of(errors, isModest) &&
              std::ranges::is_sorted(errors);
  }
  for (const CoreRule& rule : waits.rules) {
    checkRule(model, Chooser::ordered, rule);
    isSound = isSound && isModest(rule.weight);
  }
  requireModel(isSound, "its waits are not well formed");
}

}  // namespace

void checkModel(const CoreRuleModel& model) {
  checkVocabulary(model.vocabulary);
  Interner distinct;
  for (const std::vector<double>& outcome : model.outcomes) {
    checkOutcome(model.vocabulary, outcome);
    distinct.intern(outcome);
  }
  requireModel(distinct.size() == model.outcomes.size(), "an outcome is listed twice");
  checkRuleSet(model, model.usual);
  checkRuleSet(model, model.overlap);
  checkWaits(model, model.waits);
  checkWaits(model, model.liveWaits);
  checkAlertModel(model.alerts);
  checkChanceModel(model.chances, model.alerts.actions.size());
  checkPendingEnds(model.pendingEnds, model.vocabulary.names.size());
  checkCounts(model, model.overall);
  checkCounts(model, model.opening);
  bool isComplete = model.overall.total > 0;
  double left = model.overall.total;
  for (int outcome = 0; outcome < model.overall.outcomes.size(); ++outcome) {
    isComplete = isComplete && model.overall.outcomes[outcome] == outcome;
    left -= model.overall.counts[outcome];
  }
  requireModel(isComplete && left == 0, "its overall counts are incomplete");
}

}  // namespace tempolearn::rules
