#include "tempolearn/sensing/tracking/flicker.h"

namespace tempolearn::tracking {
namespace {

/// A pixel flickers from this many turns. The count stops at the second number, so that it soon recovers.
constexpr std::uint8_t kFlickerTurns = 5, kMostTurns = 10;
/// Someone who passes turns a pixel twice. A place is restless if this share of its turning pixels have turned more.
constexpr double kRestlessShare = 0.25;
/// A slow camera shows few turns in a second, so there they are forgotten by the frame.
constexpr double kTurnsForgottenPerSecond = 1, kMostForgottenPerFrame = 0.1;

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

bool Flicker::isRestless(const Box& box) const {
  const PixelRange range = box.pixels(turns_.width, turns_.height);
  int turned = 0, restless = 0;
  for (int y = range.top; y < range.bottom; ++y) {
    for (int x = range.left; x < range.right; ++x) {
      const std::uint8_t turns = turns_.at(x, y);
      turned += static_cast<int>(turns > 0);
      restless += static_cast<int>(turns > 2);
    }
  }
  return restless > kRestlessShare * turned;
}

void Flicker::fade(double seconds) {
  due_ += std::min(seconds * kTurnsForgottenPerSecond, kMostForgottenPerFrame);
  if (due_ < 1) return;
  due_ -= 1;
  for (std::uint8_t& turns : turns_.pixels) turns -= static_cast<std::uint8_t>(turns > 0);
}

}  // namespace tempolearn::tracking
