#include "tempolearn/segmentation/model/slices.h"

#include <algorithm>
#include <cmath>
#include <queue>

#include "tempolearn/common/error.h"
#include "tempolearn/common/order.h"
#include "tempolearn/data/time.h"

namespace tempolearn::segmentation {
namespace {

constexpr Slice kMostSlices = 1'000'000'000;

void appendRun(std::vector<LabelRun>& runs, const LabelRun& run) {
  const bool continues = !runs.empty() && runs.back().recording == run.recording && runs.back().to == run.from &&
                         runs.back().label == run.label;
  if (continues) {
    runs.back().to = run.to;
  } else {
    runs.push_back(run);
  }
}

/// The slices that the segments touch, from the shortest segment to the longest.
std::vector<LabelRun> claimsOf(const Segments& segments, double length) {
  std::vector<double> lengths;
  lengths.reserve(segments.size());
  for (const StreamSegment& segment : segments) lengths.push_back(snapTime(segment.end - segment.start));
  std::vector<LabelRun> claims;
  for (const int at : ascendingOrder(lengths)) {
    const StreamSegment& segment = segments[at];
    claims.push_back({slicesOf(segment.start, segment.end, length), segment.recording, segment.label});
  }
  return claims;
}

}  // namespace

std::span<const LabelRun> takeRecording(std::span<const LabelRun>& runs) {
  const std::span<const LabelRun> taken(runs.begin(),
                                        std::ranges::upper_bound(runs, runs[0].recording, {}, &LabelRun::recording));
  runs = runs.subspan(taken.size());
  return taken;
}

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

double roundLength(double length) {
  for (const double clock : {3600, 1800, 900, 600, 300, 120, 60, 30, 15}) {
    if (length >= clock && length < 5000) return clock;
  }
  double decade = 1;
  while (decade > length) decade /= 10;
  while (decade * 10 <= length) decade *= 10;
  return snapTime(decade * (length >= 5 * decade ? 5 : length >= 2 * decade ? 2 : 1));
}

std::vector<LabelRun> labelSlices(const Segments& segments, const Segments& periods, double length) {
  const std::vector<LabelRun> claims = claimsOf(segments, length);
  // Both queues hand out their smallest entry first.
  using Place = std::tuple<int, Slice, int>;
  std::priority_queue<Place, std::vector<Place>, std::greater<>> waiting;
  std::priority_queue<int, std::vector<int>, std::greater<>> begun;
  for (int at = 0; at < claims.size(); ++at) waiting.emplace(claims[at].recording, claims[at].from, at);

  std::vector<LabelRun> runs;
  for (const StreamSegment& period : periods) {
    const int recording = period.recording;
    auto [now, end] = slicesOf(period.start, period.end, length);
    if (!runs.empty() && runs.back().recording == recording) now = std::max(now, runs.back().to);
    while (now < end) {
      for (; !waiting.empty() && waiting.top() < Place(recording, now + 1, 0); waiting.pop()) {
        begun.push(std::get<2>(waiting.top()));
      }
      while (!begun.empty() && (claims[begun.top()].recording < recording || claims[begun.top()].to <= now))
        begun.pop();
      LabelRun run = {{now, end}, recording};
      if (!waiting.empty() && std::get<0>(waiting.top()) == recording)
        run.to = std::min(end, std::get<1>(waiting.top()));
      if (!begun.empty()) {
        run.to = std::min(run.to, claims[begun.top()].to);
        run.label = claims[begun.top()].label;
      }
      appendRun(runs, run);
      now = run.to;
    }
  }
  return runs;
}

}  // namespace tempolearn::segmentation
