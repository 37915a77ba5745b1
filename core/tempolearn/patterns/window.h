// The sliding window of Höppner (2001): when an instance is visible, and the support that follows.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "tempolearn/common/options.h"
#include "tempolearn/patterns/branchless.h"
#include "tempolearn/patterns/timeline.h"

namespace tempolearn {

/// The end points of an instance that decide when it is visible: the window's right edge must have reached `from`, and
/// its left edge must not have passed `until`.
struct Extent {
  double from, until;
  double lastEnd;

  static Extent of(TimeSpan first) { return {first.start, first.end, first.end}; }

  /// With one more interval, which comes after the others in canonical order.
  Extent with(TimeSpan next, Visibility visibility) const {
    if (visibility == Visibility::touching) return {next.start, lesser(until, next.end), lastEnd};
    return {greater(greater(from, next.start), lesser(lastEnd, next.end)), lesser(until, next.start),
            greater(lastEnd, next.end)};
  }
};

/// One view's window on one recording, in ticks.
struct Window {
  double width;
  /// Gaps from this up are the width but for rounding, or more.
  double reach;
  /// Where the right edge goes.
  TimeSpan travel;

  Window(const Clock& clock, const FeatureView& view, double instantLength);

  bool isEndless() const { return width == kInfinity; }
  bool bridges(double until, double from) const { return from - until < reach; }
  TimeSpan spanOf(const Extent& extent) const { return {extent.from, extent.until + width}; }

  /// The support of a pattern that has an instance and is visible for this long.
  double support(double visibleTime) const {
    return isEndless() ? 1 : lesser(1.0, visibleTime / (travel.end - travel.start));
  }
  /// The same window, travelling over the view's part only.
  Window partFor(const FeatureView& view) const;
  TimeSpan clip(TimeSpan span) const { return {greater(span.start, travel.start), lesser(span.end, travel.end)}; }
};

std::vector<Window> windowsOf(const Timeline& timeline, const FeatureView& view, double instantLength);

}  // namespace tempolearn
