#include "tempolearn/recognition/baselines/classes.h"

#include <cmath>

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

}  // namespace tempolearn::baselines
