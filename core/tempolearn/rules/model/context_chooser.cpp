#include "tempolearn/rules/model/context_chooser.h"

#include <algorithm>

#include "tempolearn/common/lists.h"

namespace tempolearn::rules {
namespace {

/// The number of observations that the overall frequencies count for, beside an ordered rule's own.
constexpr double kPriorCount = 0.5;

}  // namespace

bool canSupply(std::span<const int> parts, std::span<const int> outputs, Word fired) {
  for (const int part : parts) {
    Word left = fired;
    while (left != 0 && outputs[std::countr_zero(left)] != part) left &= left - 1;
    if (left == 0) return false;
    fired &= ~(Word{1} << std::countr_zero(left));
  }
  return true;
}

int backOff(BitSpan seen, Word context) {
  int best = kNone;
  for (int at = 0; at < seen.size(); ++at) {
    if ((seen[at] & ~context) == 0 && (best == kNone || std::popcount(seen[at]) > std::popcount(seen[best]))) best = at;
  }
  return best;
}

Word contextOf(std::span<const int> rules) {
  Word context = 0;
  for (const int rule : rules) context |= Word{1} << rule;
  return context;
}

ContextChooser::ContextChooser(const RuleSet& set, const RuleVocabulary& vocabulary, Outcomes outcomes, int occurred)
    : set_(set), matcher_(vocabulary.horizon) {
  const int width = static_cast<int>(vocabulary.outputs.size());
  const auto isRareOrNew = [&](int outcome) { return outcome >= occurred || indexIn(set.pooled, outcome) != kNone; };
  for (int index = 0; index < set.rules.size(); ++index) {
    const CoreRule& rule = set.rules[index];
    if (set.hasOpening && rule.isOpening()) opening_ = static_cast<int>(instances_.size());
    if (rule.output != kAnyAction) {
      instances_.push_back({index, rule.output, kNone, matcher_.compile(rule)});
      continue;
    }
    for (int outcome = 0; outcome < occurred; ++outcome) {
      const int action = loneActionOf(outcomes.key(outcome), width);
      if (action == kNone || isRareOrNew(outcome)) continue;
      instances_.push_back({index, outcome, action, matcher_.compile(rule.about(action))});
    }
  }
  for (const int outcome : set.pooled) {
    std::erase_if(pooledParts_.emplace_back(outcomes.partsOf(outcome, width)), isRareOrNew);
  }
  for (const CoreContext& context : set.contexts) contexts_.push_back(contextOf(context.rules));
}

void ContextChooser::load(const Stream& stream, std::span<const Point> block) {
  stream_ = &stream;
  matcher_.load(stream, block);
  Word open = opening_ == kNone ? matcher_.fires({}) : withHistory(block);
  for (int point = 0; point < block.size(); ++point) {
    fired_[point].clear();
    if (!has({&open, 1}, point)) fired_[point].push_back(&instances_[opening_]);
  }
  for (const RuleInstance& instance : instances_) {
    if (open == 0) return;
    const Word fires = matcher_.fires(instance.program) & open;
    forEachPoint({&fires, 1}, [&](int point) { fired_[point].push_back(&instance); });
    if (set_.chooser == Chooser::ordered) open &= ~fires;
  }
}

std::vector<int> ContextChooser::binding(const RuleInstance& instance, int point) {
  const CoreRule& rule = set_.rules[instance.rule];
  return instance.action == kNone ? matcher_.binding(rule, instance.program, point)
                                  : matcher_.binding(rule.about(instance.action), instance.program, point);
}

void ContextChooser::followRule(const RuleInstance& instance, int point, Outcomes& outcomes, Forecast& forecast) {
  const CoreRule& followed = set_.rules[instance.rule];
  const OutcomeCounts& seen = followed.seen;
  filledIn_ = seen.outcomes;
  if (!followed.copies.empty()) {
    const std::vector<int> bound = binding(instance, point);
    for (int& outcome : filledIn_) outcome = outcomes.fillIn(outcome, *stream_, followed.copies, bound);
  }
  forecast.blend(filledIn_, seen.counts, seen.total + kPriorCount);
  for (std::size_t at = 0; at < filledIn_.size(); ++at) forecast.suggestDelay(filledIn_[at], seen.delays[at]);
}

template <class Visit>
void ContextChooser::forEachEffect(const RuleInstance& instance, const Visit& visit) const {
  const CoreRule& rule = set_.rules[instance.rule];
  if (rule.effects.empty()) visit(instance.outcome, rule.weight);
  for (const RuleEffect& effect : rule.effects) visit(effect.outcome, effect.weight);
}

void ContextChooser::addWeights(int point, Forecast& forecast) {
  double poolWeight = 0;
  for (const RuleInstance* instance : fired_[point]) {
    forEachEffect(*instance, [&](int outcome, double weight) {
      if (outcome == kNone) {
        poolWeight += weight;
      } else {
        forecast.add(outcome, weight);
      }
    });
    const CoreRule& rule = set_.rules[instance->rule];
    if (rule.weight > 0 && !rule.seen.delays.empty()) forecast.suggestDelay(instance->outcome, rule.seen.delays[0]);
  }
  for (const int outcome : set_.pooled) forecast.add(outcome, poolWeight);
  forecast.exponentiate();
}

// "A and B together" is likelier where A and B each are, so it is scaled by how far their odds have moved.
void ContextChooser::shareOutPool(Forecast& forecast) {
  double pool = 0, sum = 0;
  shares_.clear();
  for (std::size_t at = 0; at < set_.pooled.size(); ++at) {
    double share = forecast.frequency(set_.pooled[at]);
    for (const int part : pooledParts_[at]) share *= forecast.probability(part) / forecast.frequency(part);
    shares_.push_back(share);
    sum += share;
    pool += forecast.probability(set_.pooled[at]);
  }
  for (std::size_t at = 0; at < set_.pooled.size() && sum > 0; ++at) {
    forecast.add(set_.pooled[at], pool * shares_[at] / sum - forecast.probability(set_.pooled[at]));
  }
}

void ContextChooser::predict(int point, Outcomes& outcomes, Forecast& forecast) {
  const std::vector<const RuleInstance*>& fired = fired_[point];
  forecast.reset();
  if (set_.chooser == Chooser::paper) {
    Word rules = 0;
    for (const RuleInstance* instance : fired) rules |= Word{1} << instance->rule;
    const int context = backOff(contexts_, rules);
    if (context == kNone) return;
    // What the fired rules could not have supplied keeps the overall frequencies.
    const OutcomeCounts& seen = set_.contexts[context].seen;
    forecast.blend(seen.outcomes, seen.counts, seen.total);
    for (std::size_t at = 0; at < seen.outcomes.size(); ++at) forecast.suggestDelay(seen.outcomes[at], seen.delays[at]);
  } else if (!fired.empty() && (set_.chooser == Chooser::ordered || fired[0] - instances_.data() == opening_)) {
    followRule(*fired[0], point, outcomes, forecast);
  } else {
    addWeights(point, forecast);
    shareOutPool(forecast);
  }
}

double ContextChooser::influence(const RuleInstance& instance, int outcome, const Forecast& forecast) const {
  const int pooledAt = indexIn(set_.pooled, outcome);
  double influence = 0;
  forEachEffect(instance, [&](int moved, double weight) {
    if (moved != kNone) {
      const bool isPart = pooledAt != kNone && std::ranges::count(pooledParts_[pooledAt], moved) > 0;
      influence += weight * ((moved == outcome || isPart) - forecast.probability(moved));
      return;
    }
    influence += pooledAt != kNone ? weight : 0;
    for (const int pooled : set_.pooled) influence -= weight * forecast.probability(pooled);
  });
  return influence;
}

}  // namespace tempolearn::rules
