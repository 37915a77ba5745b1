#include "tempolearn/rules/model/wait.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/numerics/readable_number.h"

namespace tempolearn::rules {

Wait::Wait(const WaitModel& model, double score)
    : score_(score), errors_(model.errors[std::ranges::upper_bound(model.bounds, score) - model.bounds.begin()]) {}

double Wait::quantile(double probability) const {
  if (!isKnown()) return kMissing;
  std::size_t above = 1;
  while (above + 1 < kWaitLevels.size() && kWaitLevels[above] < probability) ++above;
  const double part = (probability - kWaitLevels[above - 1]) / (kWaitLevels[above] - kWaitLevels[above - 1]);
  const double wait = std::expm1(std::lerp(knot(above - 1), knot(above), std::clamp(part, 0.0, 1.0)));
  // A wait that was always the same comes back exactly, without the rounding errors of the logarithm.
  return wait < 1e-12 ? 0 : roundToDigits(wait, 10);
}

double Wait::survival(double span) const {
  if (!isKnown()) return kMissing;
  if (span < 0) return 1;
  const double logarithm = std::log1p(span) + 1e-12;
  std::size_t above = 0;
  while (above < kWaitLevels.size() && knot(above) <= logarithm) ++above;
  if (above == 0 || above == kWaitLevels.size()) return above == 0 ? 1 : 0;
  const double part = (logarithm - knot(above - 1)) / (knot(above) - knot(above - 1));
  return 1 - std::lerp(kWaitLevels[above - 1], kWaitLevels[above], part);
}

WaitPredictor::WaitPredictor(const WaitModel& model, int horizon)
    : model_(model), matcher_(horizon), fires_(model.rules.size()) {
  for (const CoreRule& rule : model.rules) programs_.push_back(matcher_.compile(rule));
}

void WaitPredictor::load(const Stream& stream, std::span<const Point> block) {
  matcher_.load(stream, block);
  known_ = programs_.empty() ? 0 : withHistory(block);
  for (std::size_t rule = 0; rule < programs_.size(); ++rule) fires_[rule] = matcher_.fires(programs_[rule]) & known_;
}

Wait WaitPredictor::at(int point) const {
  if (!has({&known_, 1}, point)) return {};
  double score = 0;
  for (std::size_t rule = 0; rule < fires_.size(); ++rule) {
    if (has({&fires_[rule], 1}, point)) score += model_.rules[rule].weight;
  }
  return {model_, score};
}

std::vector<int> WaitPredictor::fired(int point) const {
  std::vector<int> rules;
  for (int rule = 0; rule < fires_.size(); ++rule) {
    if (has({&fires_[rule], 1}, point)) rules.push_back(rule);
  }
  return rules;
}

}  // namespace tempolearn::rules
