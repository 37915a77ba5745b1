#include "tempolearn/rules/training/search/binner.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "tempolearn/numerics/readable_number.h"

namespace tempolearn::rules {
namespace {

/// A quantity with more values than this is cut into about kRanges ranges.
constexpr std::size_t kMostExactValues = 32;
constexpr double kRanges = 14;
/// Weeks down to quarter minutes, in seconds.
constexpr double kClockSteps[] = {604800, 86400, 43200, 21600, 3600, 1800, 600, 300, 60, 30, 15};

/// Longer spans are worded in minutes, hours or days. In another unit than seconds, those steps are still fairly round.
constexpr double kLongestSpanInSeconds = 120;

bool isTime(RuleNodeType type) {
  using enum RuleNodeType;
  return type == timeOfDay || type == timeFromNoon || type == elapsed || (type >= sinceStart && type <= duration) ||
         type >= startGap;
}

bool isAmount(const RuleNode& leaf, const RuleVocabulary& vocabulary) {
  using enum RuleNodeType;
  if (leaf.type == attribute) return vocabulary.isNumeric(leaf.attribute);
  return (leaf.type >= dayOfWeek && leaf.type <= lag) || (leaf.type >= difference && leaf.type <= distance);
}

enum class Quantity : std::uint8_t { amount, time, timeOfDates };

/// A number that is easy to read, from `low` up to but not including `high`, and not near either unless it must be.
double roundNumberBetween(double low, double high, Quantity quantity) {
  const bool isClock =
      quantity == Quantity::timeOfDates || (quantity == Quantity::time && low >= kLongestSpanInSeconds);
  if (low == 0 && isClock) return 0;
  if (high - low == 1 && low == std::floor(low)) return low;
  const double middle = low / 2 + high / 2, reach = 0.35 * (high - low);
  for (const double step : kClockSteps) {
    const double rounded = step * std::round(middle / step);
    if (isClock && std::abs(rounded - middle) <= reach) return rounded;
  }
  const double simplest = simplestBetween(middle - reach, middle + reach);
  return simplest < high ? simplest : low;
}

/// Cuts with about equally many values between them. Short times matter most, so their ranges start small.
std::vector<double> quantileCuts(const std::vector<double>& sorted, bool startsSmall, Quantity quantity) {
  const double even = static_cast<double>(sorted.size()) / kRanges;
  std::vector<double> cuts;
  double step = startsSmall ? even / 6 : even;
  for (std::size_t first = 0;; step = std::min(even, 1.4 * step)) {
    // Anywhere in the later half of the range is as good a place, which leaves room for a round number.
    const std::size_t early = first + static_cast<std::size_t>(0.6 * step);
    if (early >= sorted.size() || sorted[early] == sorted.back()) return cuts;
    const double low = sorted[early];
    const double next = *std::ranges::upper_bound(sorted, low);
    const double high =
        std::max(next, sorted[std::min(first + static_cast<std::size_t>(1.4 * step), sorted.size() - 1)]);
    cuts.push_back(low == 0 ? 0 : roundNumberBetween(low, high, quantity));
    first = std::ranges::upper_bound(sorted, cuts.back()) - sorted.begin();
  }
}

}  // namespace

Binner binnerFor(const RuleNode& leaf, const RuleVocabulary& vocabulary, std::vector<double> sample) {
  using enum RuleNodeType;
  if ((leaf.type >= odd && leaf.type <= ongoing) || leaf.type == intersects) return {false, {1}};
  const bool isNeverKnown = std::erase_if(sample, [](double value) { return !std::isfinite(value); }) > 0;
  std::ranges::sort(sample);
  Binner binner{isTime(leaf.type) || isAmount(leaf, vocabulary), sample};
  binner.values.erase(std::ranges::unique(binner.values).begin(), binner.values.end());
  // Attributes that always compare alike, as a patient's age does with itself, would only test that both are there.
  if (leaf.type >= same && leaf.type <= distance && binner.values.size() < 2) return {};
  if (!binner.isOrdinal) return binner;

  const Quantity ofTime = vocabulary.dates ? Quantity::timeOfDates : Quantity::time;
  const Quantity quantity = isTime(leaf.type) ? ofTime : Quantity::amount;
  const bool isExact = binner.values.size() <= kMostExactValues;
  if (isExact) {
    for (std::size_t at = 1; at < binner.values.size(); ++at) {
      binner.cuts.push_back(roundNumberBetween(binner.values[at - 1], binner.values[at], quantity));
    }
  } else {
    binner.cuts = quantileCuts(sample, leaf.type >= sinceStart && leaf.type <= duration, quantity);
  }
  binner.isMissingHighest = leaf.type == sinceStart;
  if (binner.isMissingHighest && isNeverKnown && binner.values == std::vector{0.0}) binner.cuts = {0};
  const bool areValuesNamed =
      isExact && !isTime(leaf.type) && leaf.type != lag && 2 * binner.values.size() <= sample.size();
  if (!areValuesNamed) binner.values.clear();
  return binner;
}

}  // namespace tempolearn::rules
