#include "tempolearn/sensing/tracking/flicker.h"

namespace tempolearn::tracking {
namespace {

/// A pixel flickers from this many turns. The count stops at the second number, so that it soon recovers.
constexpr std::uint8_t kFlickerTurns = 5, kMostTurns = 10;
constexpr double kTurnsForgottenPerSecond = 1;

}  // namespace

void Flicker::suppress(ByteImage& foreground, const ByteImage& occupied) {
  const std::uint8_t* __restrict occupant = occupied.pixels.data();
  std::uint8_t* __restrict now = foreground.pixels.data();
  std::uint8_t* __restrict previous = previous_.pixels.data();
  std::uint8_t* __restrict turns = turns_.pixels.data();
  for (std::size_t at = 0, count = foreground.pixels.size(); at < count; ++at) {
    const int isTurn = (now[at] ^ previous[at]) & static_cast<int>(occupant[at] != kWalkerPixel);
    turns[at] = std::min<std::uint8_t>(turns[at] + isTurn, kMostTurns);
    previous[at] = now[at];
    now[at] &= static_cast<std::uint8_t>(turns[at] < kFlickerTurns);
  }
}

void Flicker::fade(double seconds) {
  due_ = std::min<double>(due_ + seconds * kTurnsForgottenPerSecond, kMostTurns);
  const auto forgotten = static_cast<std::uint8_t>(due_);
  if (forgotten == 0) return;
  due_ -= forgotten;
  for (std::uint8_t& turns : turns_.pixels) turns -= std::min(turns, forgotten);
}

}  // namespace tempolearn::tracking
