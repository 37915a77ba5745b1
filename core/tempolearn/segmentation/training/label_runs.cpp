#include "tempolearn/segmentation/training/label_runs.h"

#include <algorithm>
#include <queue>

#include "tempolearn/common/order.h"
#include "tempolearn/data/time.h"

namespace tempolearn::segmentation {
namespace {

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
  for (const LabelledSpan& segment : segments) lengths.push_back(snapTime(segment.end - segment.start));
  std::vector<LabelRun> claims;
  for (const int at : ascendingOrder(lengths)) {
    const LabelledSpan& segment = segments[at];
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

std::vector<LabelRun> labelSlices(const Segments& segments, const Segments& periods, double length) {
  const std::vector<LabelRun> claims = claimsOf(segments, length);
  // Both queues hand out their smallest entry first.
  using Place = std::tuple<int, Slice, int>;
  std::priority_queue<Place, std::vector<Place>, std::greater<>> waiting;
  std::priority_queue<int, std::vector<int>, std::greater<>> begun;
  for (int at = 0; at < claims.size(); ++at) waiting.emplace(claims[at].recording, claims[at].from, at);

  std::vector<LabelRun> runs;
  for (const LabelledSpan& period : periods) {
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
