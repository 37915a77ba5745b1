#include "tempolearn/rules/training/scale.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/data/time.h"
#include "tempolearn/rules/model/ranking.h"

namespace tempolearn::rules {
namespace {

constexpr std::size_t kMostCategories = 254;

bool isYesOrNo(RuleNodeType type) {
  using enum RuleNodeType;
  return (type >= odd && type <= ongoing) || type == intersects;
}

bool isTime(RuleNodeType type) {
  using enum RuleNodeType;
  return type == timeOfDay || (type >= sinceStart && type <= duration) || type >= startGap;
}

bool isAmount(const RuleNode& leaf, const RuleVocabulary& vocabulary) {
  using enum RuleNodeType;
  if (leaf.type == attribute) return vocabulary.isNumeric(leaf.attribute);
  return leaf.type >= difference && leaf.type <= distance;
}

/// A number from `low` up to but not including `high`, which is easy to read and not near either unless it must be.
double roundNumberBetween(double low, double high, bool isClock) {
  const double middle = low / 2 + high / 2;
  if (high - low == 1 && low == std::floor(low)) return low;
  const auto fits = [&](double value) { return std::abs(value - middle) <= 0.3 * (high - low) && value < high; };
  for (const double step : {3600, 900, 300, 60}) {
    if (isClock && fits(step * std::round(middle / step))) return step * std::round(middle / step);
  }
  double step = 1e16;
  for (int exponent = 15; exponent >= -10; --exponent) {
    step /= 10;
    if (step > 10 * (std::abs(middle) + high - low)) continue;
    const double rounded = snapTime(step * std::round(middle / step));
    if (fits(rounded)) return rounded;
  }
  return low;
}

}  // namespace

int Scale::binOf(double value) const {
  if (std::isnan(value)) return 0;
  const std::vector<double>& bounds = isOrdinal ? cuts : values;
  int below = 0;
  if (bounds.size() <= 32) {
    for (const double bound : bounds) below += bound < value;
  } else {
    below = static_cast<int>(std::ranges::lower_bound(bounds, value) - bounds.begin());
  }
  return isOrdinal || (below < values.size() && values[below] == value) ? below + 1 : 0;
}

Scale scaleFor(const RuleNode& leaf, const RuleVocabulary& vocabulary, std::vector<double> sample, int mostRanges) {
  if (isYesOrNo(leaf.type)) return {false, {1}};
  std::erase_if(sample, [](double value) { return !std::isfinite(value); });
  std::sort(sample.data(), sample.data() + sample.size());
  Scale scale{isTime(leaf.type) || isAmount(leaf, vocabulary)};
  std::vector<double> counts;
  for (const double value : sample) {
    if (scale.values.empty() || scale.values.back() != value) {
      scale.values.push_back(value);
      counts.push_back(0);
    }
    ++counts.back();
  }
  if (!scale.isOrdinal) {
    if (leaf.type == RuleNodeType::same && (scale.values.empty() || scale.values.back() == 0)) return {};
    if (scale.values.size() <= kMostCategories) return scale;
    std::vector<int> commonest = largestFirst(counts, kMostCategories);
    sortIndices(commonest, std::less());
    for (std::size_t at = 0; at < kMostCategories; ++at) scale.values[at] = scale.values[commonest[at]];
    scale.values.resize(kMostCategories);
    return scale;
  }

  const bool isExact = scale.values.size() <= mostRanges;
  const double evenCount = isExact ? 1 : static_cast<double>(sample.size()) / mostRanges;
  // Short times matter most, and are rare in a quantity such as the time since a rare event.

  double leastCount = isTime(leaf.type) ? evenCount / 8 : evenCount, inBin = 0;
  for (std::size_t at = 0; at + 1 < scale.values.size(); ++at) {
    inBin += counts[at];
    if (inBin < leastCount) continue;
    inBin = 0;
    leastCount = std::min(evenCount, 1.25 * leastCount);
    const bool isClock = isTime(leaf.type) && vocabulary.dates;
    scale.cuts.push_back(roundNumberBetween(scale.values[at], scale.values[at + 1], isClock));
  }
  if (!isExact || isTime(leaf.type) || 2 * scale.values.size() > sample.size()) scale.values.clear();
  return scale;
}

}  // namespace tempolearn::rules
