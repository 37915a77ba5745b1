#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tempolearn/segmentation/model/segment_writer.h"
#include "tempolearn/segmentation/model/segmenter.h"

namespace tempolearn::segmentation {

struct LiveSegments {
  /// Those that have become final since the last answer.
  Segments finished;
  /// The segment that goes on now. Its latest slice is not over, so that part can still change.
  StreamSegment current;
  TEMPOLEARN_FIELDS(finished, current)
};

/// Labels a stream as it happens, just as Segmenter::segment does with `live`. It keeps only a few numbers for each
/// cue, and the changes that time has not yet passed. The segmenter must outlive it.
class LiveSegmenter {
 public:
  explicit LiveSegmenter(const Segmenter& segmenter);

  /// Returns whether the model knows the action. A change may lie in the future, or in slices that are already final.
  bool note(const std::string& action, double time, bool isStart);
  /// Moves the clock on. A time that it has already passed leaves it where it is.
  LiveSegments advance(double time);

 private:
  /// Labels the slices of a window, from the pending changes up to a time, and returns how many changes those were.
  int label(SliceRange window, double until, FeatureScanner& scanner, SegmentWriter& writer, Segments& finished) const;

  const SegmenterModel& model_;
  FeatureScanner scanner_;
  std::multiset<Change> pending_;
  /// Empty until the clock first moves.
  std::optional<SegmentWriter> writer_;
  double now_ = 0;
};

}  // namespace tempolearn::segmentation
