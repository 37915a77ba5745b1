// Streams are labelled in slices of one length. Slice s is the time from s × length up to (s + 1) × length.
#pragma once

#include <cstdint>
#include <vector>

#include "tempolearn/data/dataset.h"

namespace tempolearn::segmentation {

using Slice = std::int64_t;

/// Past any slice, and still safe to add to one.
inline constexpr Slice kNever = Slice{1} << 60;
inline constexpr double kDaySeconds = 86400;
/// The label of time in which no known activity goes on. Activity a has the label a + 1.
inline constexpr int kNothingKnown = 0;

/// A span of one recording with one label.
struct LabelledSpan {
  int recording = 0;
  int label = kNothingKnown;
  double start = 0;
  double end = 0;
  double confidence = 1;
  TEMPOLEARN_FIELDS(recording, label, start, end, confidence)
};

using Segments = std::vector<LabelledSpan>;

struct SliceRange {
  Slice from = 0;
  Slice to = 0;
  TEMPOLEARN_FIELDS(from, to)

  Slice size() const { return to - from; }
};

Slice sliceAt(double time, double length);
double sliceStart(Slice slice, double length);
/// The slices that a span of time touches; an instant touches one. Throws if they are too many to work through.
SliceRange slicesOf(double start, double end, double length);

/// The time that a recording covers: the span for which it was observed, widened to hold all its intervals. It ends
/// before it starts if there is neither.
LabelledSpan extentOf(const Dataset& stream, int recording);

}  // namespace tempolearn::segmentation
