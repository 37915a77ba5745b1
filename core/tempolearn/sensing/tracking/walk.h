// Tells walking from changing in place, as the digits of a clock do: a walk is many small moves the same way.
#pragma once

#include <optional>

#include "tempolearn/sensing/tracking/box.h"

namespace tempolearn::tracking {

class Walk {
 public:
  void add(const Box& place) {
    const double move = first_ ? place.distanceTo(latest_) : 0;
    squaredMoves_ += move * move;
    first_ = first_.value_or(place);
    latest_ = place;
  }

  /// The squared distance gone, over the sum of the squared moves, counts equal moves in a line. It is at most about 1
  /// for one leap or for moves to and fro.
  bool isSteady() const {
    const double gone = latest_.distanceTo(first_.value_or(latest_));
    return gone > 0 && gone * gone >= kFewestMoves * squaredMoves_;
  }

 private:
  static constexpr double kFewestMoves = 3;

  std::optional<Box> first_;
  Box latest_;
  double squaredMoves_ = 0;
};

}  // namespace tempolearn::tracking
