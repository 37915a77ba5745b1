#pragma once

#include <vector>

#include "tempolearn/common/job.h"
#include "tempolearn/patterns/feature_space.h"
#include "tempolearn/patterns/window.h"

namespace tempolearn {

/// Counts the instances of patterns. The miner measures only for how long they are visible.
class InstanceCounter {
 public:
  /// The space has one view, and must outlive this.
  explicit InstanceCounter(const FeatureSpace& space);

  /// For each pattern, over all recordings.
  Job<std::vector<double>> count(const Dataset& dataset) const;

 private:
  struct Search;
  /// The patterns' codes make a tree.
  struct Node {
    int pattern = -1;
    /// By code.
    std::vector<int> children;
  };

  /// The node that this code leads to, or -1.
  int childOf(int node, int code) const;

  const FeatureSpace& space_;
  std::vector<Node> nodes_ = {{}};
};

}  // namespace tempolearn
