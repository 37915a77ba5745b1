#include "tempolearn/patterns/occurrences.h"

#include <algorithm>

#include "tempolearn/patterns/span_unions.h"
#include "tempolearn/patterns/view_pair.h"

namespace tempolearn {
namespace {

/// Finds one pattern's instances in a timeline of one recording, in order, by backtracking.
class InstanceSearch {
 public:
  InstanceSearch(const Timeline& timeline, PatternCodes pattern, const Window& window, Visibility visibility)
      : ticks_(timeline.ticks), pattern_(pattern), window_(window), visibility_(visibility), slots_(pattern.size()) {
    for (int at = 0; at < slots_.size(); ++at) {
      for (int interval = 0; interval < timeline.action.size(); ++interval) {
        if (timeline.action[interval] == pattern.action(at)) slots_[at].candidates.push_back(interval);
      }
    }
  }

  bool isOver() const { return depth_ < 0; }
  int interval(int at) const { return slots_[at].interval; }
  TimeSpan span() const { return window_.spanOf(slots_.back().extent); }

  /// Tries one interval, and returns whether that completed an instance.
  bool advance() {
    Slot& slot = slots_[depth_];
    if (slot.next == slot.candidates.size() ||
        (depth_ > 0 && !window_.bridges(slots_[depth_ - 1].extent.until, ticks_[slot.candidates[slot.next]].start))) {
      --depth_;
      return false;
    }
    slot.interval = slot.candidates[slot.next++];
    const TimeSpan next = ticks_[slot.interval];
    slot.extent = depth_ == 0 ? Extent::of(next) : slots_[depth_ - 1].extent.with(next, visibility_);
    if (!window_.bridges(slot.extent.until, slot.extent.from)) return false;
    for (int earlier = 0; earlier < depth_; ++earlier) {
      const TimeSpan other = ticks_[interval(earlier)];
      if (forwardRelation(other.start, other.end, next.start, next.end) != pattern_.relation(earlier, depth_)) {
        return false;
      }
    }
    if (depth_ + 1 == slots_.size()) return true;
    Slot& following = slots_[++depth_];
    following.next = std::ranges::upper_bound(following.candidates, slot.interval) - following.candidates.begin();
    return false;
  }

 private:
  /// One of the pattern's actions.
  struct Slot {
    std::vector<int> candidates;
    std::size_t next = 0;
    int interval = 0;
    /// Of the instance up to here.
    Extent extent;
  };

  std::span<const TimeSpan> ticks_;
  PatternCodes pattern_;
  Window window_;
  Visibility visibility_;
  std::vector<Slot> slots_;
  int depth_ = 0;
};

}  // namespace

Job<Occurrences> searchOccurrences(const FeatureSpace& space, int feature, const Dataset& dataset, int recording,
                                   int maxInstances) {
  const PatternCodes pattern = space.patterns[space.patternOf(feature)];
  const FeatureView& view = space.views[space.viewOf(feature)];
  const Timeline timeline =
      buildTimeline(dataset, recording, recording + 1, ActionMap::byName(dataset, space.actions), space.tolerance);
  const Clock& clock = timeline.clocks[0];
  const Window whole(clock, view, space.instantLength), window = whole.partFor(view);
  const ViewPair measured(whole, view, view);

  Occurrences found;
  SpanUnions unions;
  unions.allow(1);
  InstanceSearch search(timeline, pattern, window, view.visibility);
  for (unsigned work = 1; !search.isOver(); ++work) {
    if (work % 200000 == 0) {
      co_yield Progress{"searching",
                        static_cast<double>(search.interval(0)) / static_cast<double>(timeline.ticks.size())};
    }
    if (!search.advance()) continue;
    const TimeSpan span = search.span();
    if (measured.values({&span, 1})[0] == 0) continue;
    SpanUnions::Writer(unions, 1).add(0, span);
    if (found.instanceCount++ >= maxInstances) continue;
    for (int at = 0; at < pattern.size(); ++at) found.intervals.push_back(timeline.source[search.interval(at)]);
    found.instanceSpans.push_back(clock.timesOf(span));
  }

  found.travel = clock.timesOf(window.travel);
  found.window = window.width / clock.ticksPerUnit;
  found.recordingLength = (clock.observed.end - clock.observed.start) / clock.ticksPerUnit;
  unions.drain([&](int /*key*/, std::span<const TimeSpan> spans) {
    for (const TimeSpan& span : spans) found.spans.push_back(clock.timesOf(window.clip(span)));
    found.visibleTime = measured.visibleTimes(spans)[0] / clock.ticksPerUnit;
    found.value = measured.values(spans)[0];
  });
  co_return found;
}

}  // namespace tempolearn
