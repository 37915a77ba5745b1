#include "tempolearn/recognition/training/statistic_choice.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tempolearn/common/order.h"
#include "tempolearn/numerics/readable_number.h"
#include "tempolearn/recognition/model/familiarity.h"

namespace tempolearn {
namespace {

constexpr int kStatisticQuantiles = 8;
/// Of actions, and of each attribute's values, only the commonest get statistics.
constexpr int kMostCounted = 200;
constexpr double kQuarterOfAnHour = 900;

/// The names that are used at least twice, in their order.
template <class Index>
std::vector<std::string> commonNames(const std::vector<std::string>& names, const std::vector<Index>& uses) {
  std::vector<double> counts(names.size());
  for (const Index index : uses) {
    if (index >= 0) ++counts[static_cast<int>(index)];
  }
  std::vector<std::string> common;
  for (const int index : largestFirst(counts, kMostCounted)) {
    if (counts[index] >= 2) common.push_back(names[index]);
  }
  std::sort(common.begin(), common.end());
  return common;
}

std::vector<Statistic> possibleStatistics(const Dataset& recordings) {
  std::vector<Statistic> statistics;
  const std::vector<std::string> actions = commonNames(recordings.actions, recordings.action);
  for (const StatisticKind kind : {StatisticKind::count, StatisticKind::duration, StatisticKind::onset}) {
    for (const std::string& action : actions) statistics.push_back({kind, action});
  }
  statistics.push_back({StatisticKind::length});
  if (recordings.dates) statistics.push_back({StatisticKind::timeOfDay});
  for (const Attribute& attribute : recordings.attributes) {
    if (attribute.isNumeric()) continue;
    for (const std::string& category : commonNames(attribute.categories, attribute.values)) {
      statistics.push_back({StatisticKind::category, attribute.name, category});
    }
  }
  for (const Attribute& attribute : recordings.attributes) {
    if (attribute.isNumeric() && attribute.name != kRoughness)
      statistics.push_back({StatisticKind::mean, attribute.name});
  }
  return statistics;
}

/// A number above `low` and at most `high` that reads well.
double thresholdBetween(double low, double high, StatisticKind kind) {
  if (kind == StatisticKind::count || kind == StatisticKind::category) return std::floor((low + high) / 2) + 1;
  const double onTheClock = kQuarterOfAnHour * std::round((low + high) / 2 / kQuarterOfAnHour);
  if (kind == StatisticKind::timeOfDay && onTheClock > low && onTheClock <= high) return onTheClock;
  return simplestBetween(std::lerp(low, high, 0.05), std::lerp(low, high, 0.95));
}

/// `values` are those of the recordings that have any.
std::vector<double> thresholdsOf(std::vector<double> values, int recordings, StatisticKind kind) {
  sortNumbers(values);
  std::vector<double> thresholds;
  const bool addsUp = kind == StatisticKind::count || kind == StatisticKind::category;
  // The first threshold then says that the action occurs at all.
  if ((addsUp || kind == StatisticKind::onset) && !values.empty() && values.size() < recordings)
    thresholds.push_back(addsUp);
  for (int quantile = 1; quantile < kStatisticQuantiles && !values.empty(); ++quantile) {
    const double below = values[(values.size() - 1) * quantile / kStatisticQuantiles];
    // Values that differ only by rounding are the same.
    const auto above = std::ranges::upper_bound(values, below + 1e-6 * std::abs(below));
    if (above == values.end()) break;
    const double threshold = thresholdBetween(above[-1], *above, kind);
    if (thresholds.empty() || threshold > thresholds.back()) thresholds.push_back(threshold);
  }
  return thresholds;
}

}  // namespace

ProposedStatistics proposeStatistics(const Dataset& recordings) {
  std::vector<Statistic> statistics = possibleStatistics(recordings);
  const SparseMatrix measured = measureStatistics(statistics, recordings);
  const SparseMatrix byStatistic = transposed(measured);
  for (int at = 0; at < statistics.size(); ++at) {
    const double* values = byStatistic.values.data();
    statistics[at].thresholds = thresholdsOf({values + byStatistic.offsets[at], values + byStatistic.offsets[at + 1]},
                                             recordings.recordingCount(), statistics[at].kind);
  }
  SparseMatrix features = statisticFeatures(statistics, measured);
  std::erase_if(statistics, [](const Statistic& statistic) { return statistic.thresholds.empty(); });
  return {std::move(statistics), std::move(features)};
}

}  // namespace tempolearn
