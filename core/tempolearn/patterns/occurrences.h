#pragma once

#include <vector>

#include "tempolearn/common/job.h"
#include "tempolearn/data/dataset.h"
#include "tempolearn/patterns/feature_space.h"

namespace tempolearn {

/// Where one feature's pattern is in one recording, and how its value comes about.
struct Occurrences {
  /// The first instances, one after another, each as one index into the dataset's intervals for each action.
  std::vector<int> intervals;
  /// For each of those, where the window's right edge is while it is visible.
  std::vector<TimeSpan> instanceSpans;
  /// All instances, listed or not.
  double instanceCount = 0;
  /// The union of all instances' spans, within `travel`.
  std::vector<TimeSpan> spans;
  /// The positions of the window's right edge that count: all of them, or the view's part.
  TimeSpan travel;
  double window = 0;
  double recordingLength = 0;
  /// The length of `spans`. Support is this over the length of `travel`.
  double visibleTime = 0;
  double value = 0;
  TEMPOLEARN_FIELDS(intervals, instanceSpans, instanceCount, spans, travel, window, recordingLength, visibleTime, value)
};

/// Lists at most `maxInstances`.
Job<Occurrences> searchOccurrences(const FeatureSpace& space, int feature, const Dataset& dataset, int recording,
                                   int maxInstances);

}  // namespace tempolearn
