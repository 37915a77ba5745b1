#include "tempolearn/patterns/window.h"

namespace tempolearn {
namespace {

double widthInTicks(const Clock& clock, const FeatureView& view, double instantLength) {
  if (view.unit == WindowUnit::time) return view.width * clock.ticksPerUnit;
  const double length =
      view.unit == WindowUnit::meanLength ? clock.meanLength : clock.observed.end - clock.observed.start;
  return view.width * (length > 0 ? length : instantLength * clock.ticksPerUnit);
}

}  // namespace

Window::Window(const Clock& clock, const FeatureView& view, double instantLength)
    // A window narrower than the rounding of the times would vanish from their sums.
    : width(std::max({widthInTicks(clock, view, instantLength), 2 * clock.rounding(0), 1e-300})),
      reach(isEndless() ? kInfinity : width - clock.rounding(width)),
      travel{clock.observed.start, clock.observed.end + width} {}

Window Window::partFor(const FeatureView& view) const {
  Window part = *this;
  if (view.parts == 1 || isEndless()) return part;
  const double length = travel.end - travel.start;
  part.travel = {travel.start + length * view.part / view.parts, travel.start + length * (view.part + 1) / view.parts};
  return part;
}

std::vector<Window> windowsOf(const Timeline& timeline, const FeatureView& view, double instantLength) {
  std::vector<Window> windows;
  windows.reserve(timeline.clocks.size());
  for (const Clock& clock : timeline.clocks) windows.emplace_back(clock, view, instantLength);
  return windows;
}

}  // namespace tempolearn
