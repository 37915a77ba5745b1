#include "tempolearn/recognition/baselines/support.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/recognition/model/classifier.h"

namespace tempolearn::baselines {

std::vector<std::vector<int>> recordingsByClass(const Dataset& recordings) {
  std::vector<std::vector<int>> members(recordings.labels.size());
  for (int at = 0; at < recordings.recordingCount(); ++at) members[recordings.label[at]].push_back(at);
  return members;
}

Matrix logClassShares(const Dataset& recordings) {
  Matrix shares = Matrix::zeros(1, recordings.labels.size());
  for (const int label : recordings.label) ++shares(0, label);
  for (double& share : shares.values) share = std::log(share / recordings.recordingCount());
  return shares;
}

void requireProbabilities(const Matrix& matrix, int rows, int columns) {
  requireMatrix(matrix, rows, columns);
  requireModel(std::ranges::all_of(matrix.values, [](double value) { return value > 1e-90 && value <= 1; }),
               "a probability is out of range");
}

int requireIndex(double value, int count) {
  requireModel(value >= 0 && value < count && value == std::floor(value), "an index is out of range");
  return static_cast<int>(value);
}

}  // namespace tempolearn::baselines
