// Streams are labelled in slices of one length. Slice s is the time from s × length up to (s + 1) × length.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tempolearn/common/reflection.h"

namespace tempolearn::segmentation {

using Slice = std::int64_t;

/// Past any slice, and still safe to add to one.
inline constexpr Slice kNever = Slice{1} << 60;
inline constexpr double kDaySeconds = 86400;
/// The label of time in which no known activity goes on. Activity a has the label a + 1.
inline constexpr int kNothingKnown = 0;

/// A span of one recording with one label.
struct StreamSegment {
  int recording = 0;
  int label = kNothingKnown;
  double start = 0;
  double end = 0;
  double confidence = 1;
  TEMPOLEARN_FIELDS(recording, label, start, end, confidence)
};

using Segments = std::vector<StreamSegment>;

struct SliceRange {
  Slice from = 0;
  Slice to = 0;

  Slice size() const { return to - from; }
};

struct LabelRun : SliceRange {
  int recording = 0;
  int label = kNothingKnown;
};

/// Takes the runs of the first recording off the front of `runs`.
std::span<const LabelRun> takeRecording(std::span<const LabelRun>& runs);

Slice sliceAt(double time, double length);
double sliceStart(Slice slice, double length);
/// The slices that a span of time touches; an instant touches one. Throws if they are too many to work through.
SliceRange slicesOf(double start, double end, double length);

/// The largest length that is at most this one and easy to read: 1, 2 or 5 times a power of ten, or a clock's 15,
/// 30, 60...
double roundLength(double length);

/// Labels every slice of the periods, which are in order and apart. A segment claims each slice that it touches, the
/// shortest claim wins, and a slice with no claim is nothing known.
std::vector<LabelRun> labelSlices(const Segments& segments, const Segments& periods, double length);

}  // namespace tempolearn::segmentation
