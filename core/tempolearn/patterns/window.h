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
  /// How much of these disjoint spans lies within the travel.
  double visibleTime(std::span<const TimeSpan> spans) const {
    // With starts negated, one minimum clips both ends.
    const DoublePair limits{-travel.start, travel.end};
    DoublePair total{};
    for (const TimeSpan& span : spans) {
      const DoublePair inside = lesser(DoublePair{-span.start, span.end}, limits);
      total -= lesser(DoublePair{}, -(inside + DoublePair{inside[1], inside[0]}));
    }
    return total[0];
  }
  /// The view's measure, from the disjoint spans in which a pattern is visible.
  [[gnu::always_inline]] double valueOf(std::span<const TimeSpan> spans, Measure measure) const {
    if (isEndless()) return 1;
    const double visible = visibleTime(spans);
    // A span that ends where a part begins may reach into it by rounding.
    const int isSeen = visible > (width - reach) / 2;
    return isSeen * (measure == Measure::presence ? 1 : support(visible));
  }
};

std::vector<Window> windowsOf(const Timeline& timeline, const FeatureView& view, double instantLength);

}  // namespace tempolearn
