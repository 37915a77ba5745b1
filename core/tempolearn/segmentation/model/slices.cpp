#include "tempolearn/segmentation/model/slices.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/common/options.h"
#include "tempolearn/data/time.h"

namespace tempolearn::segmentation {
namespace {

constexpr Slice kMostSlices = 1'000'000'000;

}  // namespace

Slice sliceAt(double time, double length) {
  const double position = time / length;
  if (!(std::abs(position) < 1e15)) {
    fail(ErrorCode::invalidData, "The time ", time, " cannot be placed in slices of ", length,
         ". Correct the time, or use a longer slice.");
  }
  return static_cast<Slice>(std::floor(snapTime(position)));
}

double sliceStart(Slice slice, double length) {
  return snapTime(static_cast<double>(slice) * length);
}

SliceRange slicesOf(double start, double end, double length) {
  const Slice from = sliceAt(start, length);
  const Slice to = std::max(from + 1, -sliceAt(-end, length));
  if (to - from > kMostSlices) {
    fail(ErrorCode::tooLarge, "The time from ", start, " to ", end, " is more than a billion slices of ", length,
         ". Look for a stray time or a wrong unit, or use a longer slice.");
  }
  return {from, to};
}

LabelledSpan extentOf(const Dataset& stream, int recording) {
  LabelledSpan extent = {.recording = recording,
                         .start = std::fmin(stream.observedStart[recording], kInfinity),
                         .end = std::fmax(stream.observedEnd[recording], -kInfinity)};
  for (int at = stream.offsets[recording]; at < stream.offsets[recording + 1]; ++at) {
    extent.start = std::min(extent.start, stream.start[at]);
    extent.end = std::max(extent.end, stream.end[at]);
  }
  return extent;
}

}  // namespace tempolearn::segmentation
