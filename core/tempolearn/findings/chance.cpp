#include "tempolearn/findings/chance.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tempolearn/common/order.h"
#include "tempolearn/findings/time_shifts.h"
#include "tempolearn/numerics/matrix.h"
#include "tempolearn/patterns/features.h"

namespace tempolearn {
namespace {

// Without it, one instance of a pattern that no other copy has would score infinitely high. The root of a Poisson
// count has a variance of 0.25.
constexpr double kLeastVariance = 0.1;

/// The mean support that one instant would have in one recording.
double supportOfOneInstant(const Dataset& dataset, const FeatureSpace& space) {
  const Timeline timeline = buildTimeline(dataset, 0, dataset.recordingCount(), ActionMap::byName(dataset, {}), 0);
  double total = 0;
  for (const Window& window : windowsOf(timeline, space.views[0], space.instantLength)) {
    total += window.support(window.width);
  }
  return total / dataset.recordingCount() / dataset.recordingCount();
}

/// Replaces each copy's support by its standard score among the others. Taken as a number of instances, its root varies
/// about as much for a rare pattern as for a common one.
void standardise(std::span<double> supports, double supportOfOne) {
  double sum = 0, squares = 0;
  for (double& value : supports) {
    squares += value / supportOfOne;
    sum += value = std::sqrt(value / supportOfOne);
  }
  const double others = static_cast<double>(supports.size()) - 1;
  for (double& value : supports) {
    const double mean = (sum - value) / others;
    const double variance = std::max(0.0, (squares - value * value) / others - mean * mean);
    value = (value - mean) / std::sqrt(variance + kLeastVariance);
  }
}

}  // namespace

OptionTable ChanceOptions::table() {
  return MiningOptions::table() +
         OptionTable{{"copies", &copies, "How many time-shifted copies to make. No p-value is below 1 / (copies + 1).",
                      Range::between(19, 9999)},
                     seedOption(seed)};
}

Job<Surprises> findSurprises(const Dataset& dataset, ChanceOptions options) {
  validate(options);
  const int count = options.copies + 1;
  const TimeShifts shifts(dataset);
  // Copy 0 is the data.
  const auto copyOf = [&](int index) {
    Random random(options.seed, index);
    return shifts.copy(index == 0 ? nullptr : &random);
  };

  Surprises found{co_await minePatterns(dataset, options).within(0, 0.4 / count)};
  FeatureSpace space = found.mined.space;
  for (int index = 1; index < count; ++index) {
    const Dataset copy = copyOf(index);
    Miner miner(copy, options, space.instantLength);
    const MinedPatterns mined = co_await miner.mine().within(0.4 * index / count, 0.4 * (index + 1) / count);
    space.patterns = unionOf(space.patterns, mined.space.patterns);
    requirePatternsFit(1.0 * sizeof(double) * count * space.patterns.count(), options.maxMemory);
    co_yield Progress{"mining", 0.4 * (index + 1) / count};
  }
  space.setViews({options.view()});

  const FeatureExtractor extractor(space);
  Matrix table = Matrix::zeros(space.patterns.count(), count);
  for (int index = 0; index < count; ++index) {
    const Dataset copy = copyOf(index);
    const SparseMatrix supports =
        co_await extractor.extract(copy).within(0.4 + 0.6 * index / count, 0.4 + 0.6 * (index + 1) / count);
    std::vector<double> totals(table.rows);
    for (std::size_t at = 0; at < supports.values.size(); ++at) totals[supports.indices[at]] += supports.values[at];
    for (int row = 0; row < table.rows; ++row) table(row, index) = totals[row] / dataset.recordingCount();
  }

  const PatternList& patterns = found.mined.space.patterns;
  const double supportOfOne = supportOfOneInstant(dataset, space);
  std::vector<double> highest(count, -kInfinity);
  for (int row = 0; row < table.rows; ++row) {
    const std::span<double> values = table.row(row);
    const bool isMined = patterns.find(space.patterns[row]) >= 0;
    if (isMined) found.expected.push_back(std::accumulate(values.begin() + 1, values.end(), 0.0) / options.copies);
    standardise(values, supportOfOne);
    if (isMined) found.score.push_back(values[0]);
    if (space.patterns[row].size() == 1) continue;
    for (int index = 0; index < count; ++index) highest[index] = std::max(highest[index], values[index]);
    if (row % 2048 == 0) co_yield Progress{"testing", 1};
  }

  std::vector<double> lowness;
  for (const double score : found.score) {
    const auto reached = std::count_if(highest.begin() + 1, highest.end(), [&](double top) { return top >= score; });
    found.adjustedP.push_back((1.0 + static_cast<double>(reached)) / count);
    lowness.push_back(-score);
  }
  found.order = ascendingOrder(lowness);
  std::erase_if(found.order, [&](int pattern) { return patterns[pattern].size() == 1; });
  co_return found;
}

}  // namespace tempolearn
