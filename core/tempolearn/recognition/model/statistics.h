// Features besides patterns. A statistic is one number about a recording, such as how often an action occurs. It gives
// a feature for each of its thresholds, which is 1 where the number reaches it, so its effect need not be a line.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "tempolearn/data/dataset.h"
#include "tempolearn/numerics/sparse_matrix.h"

namespace tempolearn {

/// `count` and `duration` are an action's, in all, and `onset` is how long after the recording's first interval it
/// first starts. `length` is the recording's, and `timeOfDay` is when it starts, in seconds. `category` counts the
/// intervals that have one value of an attribute, and `mean` is of a numeric one.
TEMPOLEARN_ENUM(StatisticKind, count, duration, onset, length, timeOfDay, category, mean)

struct Statistic {
  StatisticKind kind = StatisticKind::count;
  /// Of the action or the attribute.
  std::string name;
  std::string category;
  /// Rising.
  std::vector<double> thresholds;
  TEMPOLEARN_FIELDS(kind, name, category, thresholds)
};

int featureCountOf(const std::vector<Statistic>& statistics);

/// Recordings × statistics. There is no entry where a recording has nothing to count or measure.
SparseMatrix measureStatistics(const std::vector<Statistic>& statistics, const Dataset& dataset);

/// Recordings × features, from what `measureStatistics` gave. Where the times are no dates, the features of the time of
/// day get their `typical` values, if there are any.
SparseMatrix statisticFeatures(const std::vector<Statistic>& statistics, const SparseMatrix& measured,
                               std::span<const double> typical = {});

}  // namespace tempolearn
