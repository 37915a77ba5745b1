#pragma once

#include <vector>

#include "tempolearn/recognition/model/statistics.h"

namespace tempolearn {

struct ProposedStatistics {
  /// Ordered by kind.
  std::vector<Statistic> statistics;
  /// Recordings × their features.
  SparseMatrix features;
};

/// The statistics that vary among these recordings, each with a few round thresholds at its quantiles. It takes no
/// notice of the labels.
ProposedStatistics proposeStatistics(const Dataset& recordings);

}  // namespace tempolearn
