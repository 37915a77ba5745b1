// When the actions could have happened. Files seldom say when observing stopped and started again, or that everything
// is busier at some hours than at others. Both bring unrelated actions together, so both are read from the data.
#pragma once

#include <span>
#include <vector>

#include "tempolearn/findings/time_grid.h"

namespace tempolearn {

/// A stretch of one recording that was observed without a break.
struct Session {
  /// It holds the intervals from `first` up to `last`, at least one.
  int first, last;
  /// In steps.
  TimeSpan extent;
  /// Into how many equal blocks of time it is cut, within which the level of activity is about constant.
  int blocks = 1;

  int size() const { return last - first; }
  double length() const { return extent.end - extent.start + 1; }
};

/// The recordings from their first start to their last end, cut at silences that are far too long for their pace and
/// that the actions share.
std::vector<Session> findSessions(const GriddedTimeline& data);

/// The same for just these intervals, such as a subject's who comes and goes, within the sessions of all.
std::vector<Session> sessionsOf(std::span<const int> intervals, std::span<const Session> sessions,
                                const GriddedTimeline& data);

const Session& sessionOf(int interval, std::span<const Session> sessions);

/// Sets the blocks, if the streams grow busier and quieter together. `streamOf` is for each action, and -1 leaves it
/// out. Blocks stay several times longer than `window`, which is in the data's unit of time.
Job<> cutIntoBlocks(std::vector<Session>& sessions, const GriddedTimeline& data, std::span<const int> streamOf,
                    double window);

}  // namespace tempolearn
