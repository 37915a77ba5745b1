// The two ways in which a null model moves the intervals of one stream: all together, or past one another.
#pragma once

#include <span>
#include <vector>

#include "tempolearn/common/random.h"
#include "tempolearn/patterns/view.h"

namespace tempolearn {

/// An interval, or several that overlap and so move as one. Times are in steps of the grid.
struct Bout {
  TimeSpan times;
  int action;
};

/// Turns bouts round a stretch of time as on a wheel, so that they keep their rhythm. No bout is split by the wrap.
class Rotation {
 public:
  /// The bouts are in order, and may start and end anywhere in `room`. Neighbours stay `margin` steps apart, and all
  /// move by multiples of `stride`.
  Rotation(std::span<const Bout> bouts, TimeSpan room, double margin, double stride);

  /// Gives each bout's shift.
  void draw(std::span<const Bout> bouts, Random& random, std::span<double> shifts) const;

 private:
  double start_, length_, stride_;
  /// The runs of points that may become the first of the room: where each begins, and how many points it has.
  std::vector<double> firstCuts_, cutCounts_;
};

/// For each action, whether it may not follow itself: bit 0 after a pause, and bit 1 directly.
using RepeatBans = std::vector<unsigned char>;

/// Puts bouts in a random order. Each keeps its length, and the gaps between them stay in theirs.
class Reordering {
 public:
  /// Gaps of at most `slack` steps are no pause. With `movesGaps` the gaps are shuffled too.
  Reordering(std::span<const Bout> bouts, const RepeatBans& bans, double slack, bool movesGaps, Random& random);

  /// Gives each bout's shift.
  void draw(std::span<const Bout> bouts, const RepeatBans& bans, Random& random, std::span<double> shifts) const;

 private:
  struct Placed {
    int bout, action;
  };

  void wander(std::vector<Placed>& order, const RepeatBans& bans, Random& random) const;

  /// Before each bout: the gap, and which bit of a ban applies across it.
  std::vector<double> gaps_;
  std::vector<unsigned char> banBits_;
  bool hasBans_ = false, movesGaps_;
  std::vector<Placed> origin_;
};

}  // namespace tempolearn
