// What the fitting of several baselines shares.
#pragma once

#include <vector>

#include "tempolearn/data/dataset.h"
#include "tempolearn/numerics/matrix.h"

namespace tempolearn::baselines {

/// What sorting or searching costs for each item, in the multiplications that a Pace counts.
inline constexpr double kSortingWork = 100;

std::vector<std::vector<int>> recordingsByClass(const Dataset& recordings);

/// One row: the logarithm of each class's share of the recordings.
Matrix logClassShares(const Dataset& recordings);

}  // namespace tempolearn::baselines
