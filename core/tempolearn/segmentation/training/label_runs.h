#pragma once

#include <span>
#include <vector>

#include "tempolearn/segmentation/model/slices.h"

namespace tempolearn::segmentation {

/// Consecutive slices with one label.
struct LabelRun : SliceRange {
  int recording = 0;
  int label = kNothingKnown;
};

/// Takes the runs of the first recording off the front of `runs`.
std::span<const LabelRun> takeRecording(std::span<const LabelRun>& runs);

/// Labels every slice of the periods, which are in order and apart. A segment claims each slice that it touches, the
/// shortest claim wins, and a slice with no claim is nothing known.
std::vector<LabelRun> labelSlices(const Segments& segments, const Segments& periods, double length);

}  // namespace tempolearn::segmentation
