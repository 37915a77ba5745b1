// Which actions were coded one at a time, as the behaviours of an ethogram or the values of a tier are.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "tempolearn/findings/sessions.h"

namespace tempolearn {

/// For each action named "tier: value", a number for its tier; otherwise -1.
std::vector<int> tiersOf(const std::vector<std::string>& names);

/// Parts the actions into sets whose members do not overlap, for a reason or by luck. Overlaps of at most `slack`, in
/// the data's unit of time, are a coder's imprecision.
Job<std::vector<std::vector<int>>> exclusiveSets(const GriddedTimeline& data, std::span<const Session> sessions,
                                                 double slack);

/// What chance would have made of the intervals of one such set.
struct SequenceEvidence {
  /// Whether independent actions would hardly have given them.
  bool isSequence = false;
  /// The actions that cannot follow themselves: directly, and after a pause.
  std::vector<int> neverMeetThemselves, neverRecur;
};

/// `runs` holds, for each session, the set's intervals in order. The set was picked from `candidates` actions.
SequenceEvidence weighSequence(const GriddedTimeline& data, std::span<const Session> sessions,
                               std::span<const std::vector<int>> runs, int setSize, int candidates, double slack);

}  // namespace tempolearn
