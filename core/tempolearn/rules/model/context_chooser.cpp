#include "tempolearn/rules/model/context_chooser.h"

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

ContextChooser::ContextChooser(const RuleSet& set, int horizon) : set_(set), matcher_(horizon) {
  for (const CoreRule& rule : set.rules) programs_.push_back(matcher_.compile(rule));
  for (const CoreContext& context : set.contexts) contexts_.push_back(contextOf(context.rules));
}

void ContextChooser::load(const Stream& stream, std::span<const Point> block) {
  stream_ = &stream;
  matcher_.load(stream, block);
  for (std::size_t point = 0; point < block.size(); ++point) fired_[point].clear();
  Word open = matcher_.fires({});
  for (int rule = 0; rule < programs_.size() && open != 0; ++rule) {
    const Word fires = matcher_.fires(programs_[rule]) & open;
    forEachPoint({&fires, 1}, [&](int point) { fired_[point].push_back(rule); });
    if (set_.chooser == Chooser::ordered) open &= ~fires;
  }
}

void ContextChooser::followRule(int rule, int point, Outcomes& outcomes, Forecast& forecast) {
  const CoreRule& followed = set_.rules[rule];
  const OutcomeCounts& seen = followed.seen;
  filledIn_ = seen.outcomes;
  if (!followed.copies.empty()) {
    const std::vector<int> bound = binding(rule, point);
    for (int& outcome : filledIn_) outcome = outcomes.fillIn(outcome, *stream_, followed.copies, bound);
  }
  forecast.blend(filledIn_, seen.counts, seen.total + kPriorCount);
  for (std::size_t at = 0; at < filledIn_.size(); ++at) forecast.suggestDelay(filledIn_[at], seen.delays[at]);
}

void ContextChooser::predict(int point, Outcomes& outcomes, Forecast& forecast) {
  forecast.reset();
  if (set_.chooser == Chooser::ordered) {
    for (const int rule : fired_[point]) followRule(rule, point, outcomes, forecast);
  } else if (set_.chooser == Chooser::additive) {
    for (const int index : fired_[point]) {
      const CoreRule& rule = set_.rules[index];
      forecast.add(rule.output, rule.weight);
      if (rule.weight > 0 && !rule.seen.delays.empty()) forecast.suggestDelay(rule.output, rule.seen.delays[0]);
    }
    forecast.exponentiate();
  } else if (const int context = backOff(contexts_, contextOf(fired_[point])); context != kNone) {
    // What the fired rules could not have supplied keeps the overall frequencies.
    const OutcomeCounts& seen = set_.contexts[context].seen;
    forecast.blend(seen.outcomes, seen.counts, seen.total);
    for (std::size_t at = 0; at < seen.outcomes.size(); ++at) forecast.suggestDelay(seen.outcomes[at], seen.delays[at]);
  }
}

}  // namespace tempolearn::rules
