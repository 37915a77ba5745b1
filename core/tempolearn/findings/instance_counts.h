#pragma once

#include <span>
#include <vector>

#include "tempolearn/common/job.h"
#include "tempolearn/patterns/feature_space.h"
#include "tempolearn/patterns/window.h"

namespace tempolearn {

/// What one pattern comes to over all the recordings.
struct PatternTotal {
  double instances = 0, meanSupport = 0;
  /// The sum of the squares of what each instance adds to the mean support.
  double squares = 0;
  int presentIn = 0;
  /// Where the time for which it has been visible so far ends.
  double reached = 0;
};

/// Counts the instances of patterns, which the miner does not, and adds up their supports in the same pass.
///
/// An instance is visible from the start of its last interval. So it is built from that one backwards, each pattern's
/// spans come in order, and the length of their union is a running sum. Time is counted in recordings: the window's
/// travel over recording r runs from r to r + 1.
class InstanceCounter {
 public:
  /// The space must outlive this. It has one view, of which only the window's width counts.
  InstanceCounter(const FeatureSpace& space, int maxMegabytes);

  /// For each pattern. With `streamOf`, which is for each action, it counts only those that lie within one stream.
  Job<std::vector<PatternTotal>> count(const Dataset& dataset, std::span<const int> streamOf = {}) const;

 private:
  struct Search;

  const FeatureSpace& space_;
  /// A tree of the patterns read backwards: each action, then its relations to those after it. A node is its pattern,
  /// its number of children, and then the place of each child. Node 0 stands for all that is not in the tree.
  std::vector<int> tree_;
  int root_;
};

}  // namespace tempolearn
