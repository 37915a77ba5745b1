#include "tempolearn/recognition/model/statistics.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tempolearn/common/lists.h"
#include "tempolearn/recognition/model/recordings.h"

namespace tempolearn {
namespace {

constexpr double kSecondsInDay = 86400;

/// For one data set: which statistic each action or value adds to, or -1.
struct StatisticIndex {
  std::vector<int> count, duration, onset;
  /// For each attribute: by category, or one entry for its mean.
  std::vector<std::vector<int>> attributes;
  int length = -1, timeOfDay = -1;

  StatisticIndex(const std::vector<Statistic>& statistics, const Dataset& dataset)
      : count(dataset.actions.size(), -1), duration(count), onset(count) {
    for (const Attribute& attribute : dataset.attributes) attributes.emplace_back(attribute.categories.size() + 1, -1);
    for (int at = 0; at < statistics.size(); ++at) {
      if (int* entry = entryFor(statistics[at], dataset)) *entry = at;
    }
  }

  int* entryFor(const Statistic& statistic, const Dataset& dataset) {
    using enum StatisticKind;
    const auto entry = [](std::vector<int>& list, int index) { return index < 0 ? nullptr : &list[index]; };
    if (statistic.kind == length) return &this->length;
    if (statistic.kind == timeOfDay) return dataset.dates ? &this->timeOfDay : nullptr;
    if (statistic.kind == count) return entry(this->count, indexIn(dataset.actions, statistic.name));
    if (statistic.kind == duration) return entry(this->duration, indexIn(dataset.actions, statistic.name));
    if (statistic.kind == onset) return entry(this->onset, indexIn(dataset.actions, statistic.name));
    const auto found = std::ranges::find(dataset.attributes, statistic.name, &Attribute::name);
    if (found == dataset.attributes.end() || found->isNumeric() != (statistic.kind == mean)) return nullptr;
    return entry(attributes[found - dataset.attributes.begin()],
                 found->isNumeric() ? 0 : indexIn(found->categories, statistic.category));
  }
};

}  // namespace

int featureCountOf(const std::vector<Statistic>& statistics) {
  int count = 0;
  for (const Statistic& statistic : statistics) count += statistic.thresholds.size();
  return count;
}

SparseMatrix measureStatistics(const std::vector<Statistic>& statistics, const Dataset& dataset) {
  const StatisticIndex index(statistics, dataset);
  SparseMatrix measured{static_cast<int>(statistics.size())};
  std::vector<double> sums(statistics.size()), terms(statistics.size());
  const auto add = [&](int statistic, double value) {
    if (statistic < 0) return;
    if (terms[statistic]++ == 0) measured.indices.push_back(statistic);
    sums[statistic] += value;
  };
  for (int recording = 0; recording < dataset.recordingCount(); ++recording) {
    for (int at = dataset.offsets[recording]; at < dataset.offsets[recording + 1]; ++at) {
      add(index.count[dataset.action[at]], 1);
      add(index.duration[dataset.action[at]], dataset.end[at] - dataset.start[at]);
      const int onset = index.onset[dataset.action[at]];
      if (onset >= 0 && terms[onset] == 0) add(onset, dataset.start[at] - dataset.start[dataset.offsets[recording]]);
      for (int attribute = 0; attribute < dataset.attributes.size(); ++attribute) {
        const double value = dataset.attributes[attribute].values[at];
        const bool isNumeric = dataset.attributes[attribute].isNumeric();
        if (std::isnan(value)) continue;
        add(index.attributes[attribute][isNumeric ? 0 : static_cast<int>(value)], isNumeric ? value : 1);
      }
    }
    const TimeSpan extent = extentOf(dataset, recording);
    const bool hasIntervals = dataset.offsets[recording] < dataset.offsets[recording + 1];
    const double start = std::fmin(dataset.observedStart[recording], hasIntervals ? extent.start : kMissing);
    const double end = std::fmax(dataset.observedEnd[recording], hasIntervals ? extent.end : kMissing);
    if (end >= start) {
      add(index.length, end - start);
      add(index.timeOfDay, start - kSecondsInDay * std::floor(start / kSecondsInDay));
    }
    std::sort(measured.indices.begin() + measured.offsets.back(), measured.indices.end());
    for (const int statistic : std::span(measured.indices).subspan(measured.offsets.back())) {
      const double count = std::exchange(terms[statistic], 0);
      const bool isMean = statistics[statistic].kind == StatisticKind::mean;
      measured.values.push_back(std::exchange(sums[statistic], 0) / (isMean ? count : 1));
    }
    measured.endRow();
  }
  return measured;
}

SparseMatrix statisticFeatures(const std::vector<Statistic>& statistics, const SparseMatrix& measured,
                               std::span<const double> typical) {
  SparseMatrix features{featureCountOf(statistics)};
  for (int row = 0; row < measured.rows(); ++row) {
    int at = measured.offsets[row], feature = 0;
    for (int index = 0; index < statistics.size(); ++index) {
      const bool isMeasured = at < measured.offsets[row + 1] && measured.indices[at] == index;
      const bool isUnknown = !isMeasured && statistics[index].kind == StatisticKind::timeOfDay && !typical.empty();
      for (const double threshold : statistics[index].thresholds) {
        if (isMeasured && measured.values[at] >= threshold) features.add(feature, 1);
        if (isUnknown) features.add(feature, typical[feature]);
        ++feature;
      }
      at += isMeasured;
    }
    features.endRow();
  }
  return features;
}

}  // namespace tempolearn
