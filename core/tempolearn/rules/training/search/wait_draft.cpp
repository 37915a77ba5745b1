#include "tempolearn/rules/training/search/wait_draft.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "tempolearn/common/order.h"
#include "tempolearn/rules/training/search/tuning.h"

namespace tempolearn::rules {
namespace {

/// Errors are binned this finely, up to a factor of e^16 either way.
constexpr int kErrorBins = 256;
constexpr float kErrorStep = 0.125F;
/// The spread of errors is kept for about this many groups of points, if each then has enough.
constexpr std::size_t kSpreadGroups = 24, kEnoughForASpread = 60;
/// A handful of points have a spread of their own if their scores stand this far from all others.
constexpr std::size_t kFewestForASpread = 6;
constexpr double kScoreGap = 1;

/// To the split finder a wait is one of these, and the first two should be equally likely.
enum WaitClass : std::uint8_t { shorter, longer, aboutRight, kWaitClasses };

/// By how many the waits on one side may outnumber those on the other by chance: the slope of a lasso penalty.
double luckyLead(double count, double description) {
  return kWaitDoubt * description * std::sqrt(count);
}

/// Always one of the values, and never one further in than the level asks for.
double outerQuantile(const std::vector<double>& sorted, double level) {
  const double place = level * static_cast<double>(sorted.size() - 1);
  return sorted[static_cast<std::size_t>(level > 0.5 ? std::ceil(place) : std::floor(place))];
}

}  // namespace

WaitDraft::WaitDraft(Features& features, std::vector<double> waits, const Bits& points, BitSpan heldOut)
    : WeightedDraft(features, points, heldOut, kWaitClasses, {}),
      waits_(std::move(waits)),
      errors_(waits_.size()),
      errorBins_(waits_.size()) {
  forEachPoint(points_, [&](int point) { setError(point, static_cast<float>(std::log1p(waits_[point]))); });
  start();
  forEachPoint(fitted_, [&](int point) { variance_ += errors_[point] * errors_[point]; });
  variance_ /= countOf(fitted_);
  scale_ = std::max(0.02, kWaitScale * lossAt(fitted_) / countOf(fitted_));
  start();
}

void WaitDraft::setError(int point, float error) {
  errors_[point] = error;
  errorBins_[point] =
      static_cast<std::uint8_t>(std::clamp(error / kErrorStep + kErrorBins / 2.0F + 0.5F, 0.0F, kErrorBins - 1.0F));
  const bool isAboutRight = std::abs(error) < kErrorStep / 2;
  residuals_.observed[point] = isAboutRight ? aboutRight : static_cast<int>(error > 0);
  *residuals_.row(point) = isAboutRight ? Quad{0, 0, 1, 0} : Quad{0.5, 0.5, 0, 0};
}

// A sign test shows a small shift among many waits, whatever their distribution. Their mean shows a large one in few.
bool WaitDraft::isEvident(BitSpan fires, double description) const {
  double lead = 0, unequal = 0, sum = 0;
  forEachPoint(fires, [&](int point) {
    const int sign = (errorBins_[point] > kErrorBins / 2) - (errorBins_[point] < kErrorBins / 2);
    lead += sign;
    unequal += sign * sign;
    sum += errors_[point];
  });
  if (unequal == 0) return false;
  const double nats = std::max(lead * lead / unequal, sum * sum / (variance_ * countOf(fires))) / 2;
  return nats > kEvidentShare * description + kEvidentNats;
}

Job<> WaitDraft::vet(BitSpan heldOut) {
  const std::vector<DraftRule> all = rules_;
  const std::vector<float> errorsOfAll = errors_;
  for (int index = static_cast<int>(rules_.size()) - 1; index > 0; --index) {
    DraftRule rule = remove(index);
    if (isEvident(fittedOf(rule), descriptionOf(rule.condition))) {
      putBack(std::move(rule));
    } else {
      refit();
      co_yield Progress{"evolving", 1};
    }
  }
  double gain = 0, squares = 0;
  forEachPoint(heldOut, [&](int point) {
    const double own = std::abs(errors_[point]) - std::abs(errorsOfAll[point]);
    gain += own;
    squares += own * own;
  });
  needsEvidence_ = gain <= kProvenGain * std::sqrt(squares);
  if (!needsEvidence_) restore(all);
  co_await WeightedDraft::vet(heldOut);
}

// Moving the score by one step brings it nearer to the waits beyond that step, and further from the rest.
double WaitDraft::savingAt(BitSpan fires, double description) {
  if (needsEvidence_ && !isEvident(fires, description)) return 0;
  std::array<int, kErrorBins> counts{};
  forEachPoint(fires, [&](int point) { ++counts[errorBins_[point]]; });
  const int total = countOf(fires), above = std::accumulate(counts.begin() + kErrorBins / 2 + 1, counts.end(), 0);
  const int direction = 2 * above > total ? 1 : -1;
  int beyond = direction > 0 ? above : total - above - counts[kErrorBins / 2];
  double steps = 0;
  const double needed = total + luckyLead(total, description);
  for (int bin = kErrorBins / 2 + direction; 2 * beyond > needed; bin += direction) {
    steps += 2 * beyond - needed;
    beyond -= counts[bin];
  }
  return steps * kErrorStep / scale_;
}

void WaitDraft::fit(DraftRule& rule) {
  rule.weights.resize(1);
  buffer_.clear();
  forEachPoint(fittedOf(rule), [&](int point) { buffer_.push_back(errors_[point]); });
  if (buffer_.empty()) return;
  const auto count = static_cast<double>(buffer_.size());
  const auto errorAt = [&](double rank) {
    const auto place = buffer_.begin() + static_cast<std::ptrdiff_t>(std::clamp(rank, 0.0, count - 1));
    std::nth_element(buffer_.begin(), place, buffer_.end());
    return *place;
  };
  // The weight stops short of the median, and at 0 rather than change its sign.
  const float weight = rule.weights[0], sign = weight != 0 ? weight : errorAt(count / 2);
  float step = errorAt((count - std::copysign(luckyLead(count, descriptionOf(rule.condition)), sign)) / 2);
  if (rule.condition.size() > 0 && (weight + step) * sign < 0) step = -weight;
  if (step == 0 && weight == 0 && rule.condition.size() > 0) step = -moveOthers(rule);
  if (step == 0) return;
  rule.weights[0] += step;
  shift(rule.fires, {&step, 1}, 1);
}

// Where many waits are tied, a rule's own points may hold the overall median, and no single weight can then move. So
// the rule that always fires goes to the median of the other points, and this one makes up for it.
float WaitDraft::moveOthers(const DraftRule& rule) {
  Bits others = fitted_;
  takeOut(others, rule.fires);
  buffer_.clear();
  forEachPoint(others, [&](int point) { buffer_.push_back(errors_[point]); });
  if (buffer_.empty()) return 0;
  const auto middle = buffer_.begin() + static_cast<std::ptrdiff_t>(buffer_.size() / 2);
  std::ranges::nth_element(buffer_, middle);
  const float step = *middle;
  if (std::abs(step) < kErrorStep) return 0;
  rules_[0].weights[0] += step;
  shift(rules_[0].fires, {&step, 1}, 1);
  return step;
}

void WaitDraft::shift(BitSpan fires, std::span<const float> weights, float times) {
  forEachPoint(fires, [&, step = times * weights[0]](int point) { setError(point, errors_[point] - step); });
}

double WaitDraft::helpOf(const DraftRule& rule) {
  double help = 0;
  forEachPoint(fittedOf(rule),
               [&](int point) { help += std::abs(errors_[point] + rule.weights[0]) - std::abs(errors_[point]); });
  return help / scale_;
}

double WaitDraft::lossAt(BitSpan points) const {
  double loss = 0;
  forEachPoint(points, [&](int point) { loss += std::abs(errors_[point]); });
  return loss / scale_;
}

WaitModel WaitDraft::model() {
  std::vector<double> helps;
  helps.reserve(rules_.size());
  for (const DraftRule& rule : rules_) helps.push_back(rule.condition.size() == 0 ? -kInfinity : helpOf(rule));
  WaitModel model;
  for (const int index : largestFirst(helps)) {
    std::vector<double> waits;
    forEachPoint(fittedOf(rules_[index]), [&](int point) { waits.push_back(waits_[point]); });
    if (waits.empty() || (index > 0 && rules_[index].weights[0] == 0)) continue;
    std::ranges::sort(waits);
    CoreRule& rule = model.rules.emplace_back(features_.ruleOf(rules_[index].condition));
    rule.weight = rules_[index].weights[0];
    rule.seen.total = static_cast<int>(waits.size());
    model.seen.push_back({outerQuantile(waits, 0.5), outerQuantile(waits, 0.1), outerQuantile(waits, 0.9)});
  }
  addSpreads(model);
  return model;
}

void WaitDraft::addSpreads(WaitModel& model) const {
  std::vector<double> scores(waits_.size());
  for (const DraftRule& rule : rules_) forEachPoint(rule.fires, [&](int point) { scores[point] += rule.weights[0]; });
  std::vector<std::pair<double, double>> points;
  forEachPoint(fitted_,
               [&](int point) { points.emplace_back(scores[point], std::log1p(waits_[point]) - scores[point]); });
  std::ranges::sort(points);

  const std::size_t enough = std::max(kEnoughForASpread, points.size() / kSpreadGroups);
  std::vector<double> errors;
  for (std::size_t at = 0; at < points.size(); ++at) {
    errors.push_back(points[at].second);
    const std::size_t left = points.size() - 1 - at;
    if (left > 0) {
      const double gap = points[at + 1].first - points[at].first;
      const bool isFull = gap > 1e-6 && errors.size() >= enough && 2 * left >= enough;
      if (!isFull && (gap < kScoreGap || std::min(errors.size(), left) < kFewestForASpread)) continue;
      model.bounds.push_back(points[at].first + gap / 2);
    }
    std::ranges::sort(errors);
    std::vector<double>& quantiles = model.errors.emplace_back();
    for (const double level : kWaitLevels) quantiles.push_back(outerQuantile(errors, level));
    errors.clear();
  }
}

}  // namespace tempolearn::rules
