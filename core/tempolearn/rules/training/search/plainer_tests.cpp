#include "tempolearn/rules/training/search/plainer_tests.h"

#include <algorithm>
#include <optional>

namespace tempolearn::rules {
namespace {

/// On each side of the test.
constexpr int kComparedPoints = 100;
constexpr int kMostPlainerFeatures = 200, kMostPlainerTests = 3;

std::vector<int> evenSampleOf(BitSpan points) {
  std::vector<int> sample;
  const int stride = 1 + countOf(points) / kComparedPoints;
  int skipped = 0;
  forEachPoint(points, [&](int point) {
    if (++skipped < stride) return;
    sample.push_back(point);
    skipped = 0;
  });
  return sample;
}

/// The test of this feature that holds at all the points `inside` and at none of those `outside`, if there is one.
std::optional<BinTest> separatingTest(std::uint16_t index, const Feature& feature, std::span<const int> inside,
                                      std::span<const int> outside) {
  const auto binAt = [&](int point) { return feature.bins[point]; };
  const auto [lowest, highest] = std::ranges::minmax(inside, {}, binAt);
  const std::uint16_t low = binAt(lowest), high = binAt(highest);
  const auto hasNoneWithin = [&](int from, int to) {
    return std::ranges::none_of(outside, [&](int bin) { return bin >= from && bin <= to; }, binAt);
  };
  const Binner& binner = feature.binner;
  const int last = binner.binCount() - 1;
  if (low == 0 || !hasNoneWithin(low, high)) return {};
  if (binner.isOrdinal && high < last && hasNoneWithin(1, high)) return BinTest{index, high, TestForm::atMost};
  if (binner.isOrdinal && low > 1 && hasNoneWithin(low, last))
    return BinTest{index, static_cast<std::uint16_t>(low - 1), TestForm::above};
  if (low == high && !binner.values.empty()) return BinTest{index, low};
  return {};
}

}  // namespace

std::vector<BinTest> plainerTests(Features& features, BinTest test, BitSpan points) {
  Bits holding(points.begin(), points.end()), failing = holding;
  keepOnly(holding, features.holds(test));
  takeOut(failing, holding);
  const std::vector<int> inside = evenSampleOf(holding), outside = evenSampleOf(failing);
  std::vector<BinTest> tests;
  if (inside.empty() || outside.empty()) return tests;
  for (int index = 0; index < std::min<int>(test.feature, kMostPlainerFeatures) && tests.size() < kMostPlainerTests;
       ++index) {
    if (features[index].bins.empty()) continue;
    if (const auto found = separatingTest(index, features[index], inside, outside)) tests.push_back(*found);
  }
  return tests;
}

}  // namespace tempolearn::rules
