// What several baselines share: the classes of the training data, and checks for saved models.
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

/// Checks that a matrix from a file has this shape and holds probabilities that no product can round to zero.
void requireProbabilities(const Matrix& matrix, int rows, int columns);

/// Checks that a number from a file is whole, from 0 to count - 1.
int requireIndex(double value, int count);

}  // namespace tempolearn::baselines
