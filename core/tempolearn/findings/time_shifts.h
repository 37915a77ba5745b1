#pragma once

#include <vector>

#include "tempolearn/common/random.h"
#include "tempolearn/patterns/timeline.h"

namespace tempolearn {

/// Copies of a dataset in which each action keeps its own rhythm but has lost its timing against the others: in each
/// recording, its intervals are rotated together by a random amount. So that a copy differs in nothing else,
/// - no interval is split by the wrap;
/// - times stay on the recording's grid, where intervals meet by chance as often as they really would;
/// - intervals that touch the recording's start or end stay put, as it is they that say where it starts and ends.
class TimeShifts {
 public:
  /// The dataset must outlive this.
  explicit TimeShifts(const Dataset& dataset);

  /// With no generator, nothing moves.
  Dataset copy(Random* random) const;

 private:
  /// One action in one recording: the intervals from `first` up to `last` of `movable_`.
  struct Track {
    int first, last;
    /// The grid points that its intervals may take.
    TimeSpan room;
  };

  void addTracks(int recording, double steps);
  double drawCut(const Track& track, Random& random) const;

  const Dataset& dataset_;
  /// Its ticks have been replaced by steps of each recording's grid.
  Timeline timeline_;
  std::vector<double> ticksPerStep_;
  std::vector<int> movable_;
  std::vector<Track> tracks_;
};

}  // namespace tempolearn
