// Measures a pattern in two views at once, one in each half of a SIMD register.
#pragma once

#include <span>

#include "tempolearn/patterns/window.h"

namespace tempolearn {

class ViewPair {
 public:
  /// Both views must see the same as the window, which travels over its whole recording.
  ViewPair(const Window& window, const FeatureView& first, const FeatureView& second)
      // A span that ends where a part begins may reach into it by rounding.
      : leastVisible_(both((window.width - window.reach) / 2)), isEndless_(window.isEndless()) {
    for (int lane = 0; const FeatureView& view : {first, second}) {
      const TimeSpan travel = window.partFor(view).travel;
      start_[lane] = travel.start;
      end_[lane] = travel.end;
      leastValue_[lane++] = view.measure == Measure::presence ? 1 : 0;
    }
  }

  /// How much of these disjoint spans lies within each view's part.
  DoublePair visibleTimes(std::span<const TimeSpan> spans) const {
    DoublePair total{};
    for (const TimeSpan& span : spans)
      total += greater(DoublePair{}, lesser(both(span.end), end_) - greater(both(span.start), start_));
    return total;
  }

  /// Each view's measure, from the disjoint spans in which a pattern is visible.
  [[gnu::always_inline]] DoublePair values(std::span<const TimeSpan> spans) const {
    if (isEndless_) return both(1);
    const DoublePair visible = visibleTimes(spans);
    return visible > leastVisible_ ? greater(leastValue_, lesser(both(1), visible / (end_ - start_))) : DoublePair{};
  }

 private:
  DoublePair start_{}, end_{}, leastVisible_, leastValue_{};
  bool isEndless_;
};

}  // namespace tempolearn
