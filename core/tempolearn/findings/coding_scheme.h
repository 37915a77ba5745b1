// What the way of coding forces on the data, read from the data itself. Whatever holds without exception, where chance
// would have given many, is taken for a rule of the coding and not for a finding.
#pragma once

#include <set>
#include <span>
#include <utility>
#include <vector>

#include "tempolearn/findings/sessions.h"

namespace tempolearn {

/// One action on its own, or a sequence of several that happen one at a time.
struct ActionStream {
  std::vector<int> actions;
  /// The stream within whose intervals all of this one's lie, as a dependent tier's do; or -1.
  int parent = -1;
  /// The actions that cannot follow themselves: directly, and after a pause.
  std::vector<int> neverMeetThemselves, neverRecur;
  TEMPOLEARN_FIELDS(actions, parent, neverMeetThemselves, neverRecur)
};

struct CodingScheme {
  /// Parents come before their dependants.
  std::vector<ActionStream> streams;
  /// For each action.
  std::vector<int> streamOf;
  /// For each interval of a dependent stream, the parent's interval that it lies in; otherwise -1.
  std::vector<int> host;
  /// Pairs of actions, the lower first, that label the same intervals: one of them never has times of its own.
  std::set<std::pair<int, int>> twins;
  /// Overlaps and pauses up to this long, in the data's unit of time, are a coder's imprecision.
  double slack = 0;

  /// Whether the coding decides how these two actions lie against each other.
  bool ties(int action, int other) const;
};

/// Each action is a stream of its own.
CodingScheme freeScheme(const GriddedTimeline& data);

Job<CodingScheme> inferScheme(const GriddedTimeline& data, std::span<const Session> sessions, double tolerance);

}  // namespace tempolearn
