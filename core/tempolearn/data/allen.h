#pragma once

#include "tempolearn/common/reflection.h"

namespace tempolearn {

// The first seven are those that an interval can have to one after it in canonical order.
TEMPOLEARN_ENUM(Relation, before, meets, overlaps, contains, finishedBy, starts, equals,  //
                after, metBy, overlappedBy, during, finishes, startedBy)

inline constexpr int kForwardRelationCount = 7;
inline constexpr int kRelationCount = 13;

/// Allen's (1983) relation of a to b, where a is not after b in canonical order. The order of the tests settles
/// instants.
constexpr Relation forwardRelation(double aStart, double aEnd, double bStart, double bEnd) {
  if (aStart == bStart) return aEnd == bEnd ? Relation::equals : Relation::starts;
  if (aEnd == bEnd) return Relation::finishedBy;
  if (aEnd > bEnd) return Relation::contains;
  if (aEnd > bStart) return Relation::overlaps;
  return aEnd == bStart ? Relation::meets : Relation::before;
}

constexpr Relation inverse(Relation relation) {
  const int index = static_cast<int>(relation);
  if (relation == Relation::equals) return relation;
  return static_cast<Relation>(index < kForwardRelationCount ? index + kForwardRelationCount
                                                             : index - kForwardRelationCount);
}

/// The relation of a to b, in whichever order they come.
constexpr Relation relationOf(double aStart, double aEnd, double bStart, double bEnd) {
  const bool isForward = aStart < bStart || (aStart == bStart && aEnd <= bEnd);
  return isForward ? forwardRelation(aStart, aEnd, bStart, bEnd) : inverse(forwardRelation(bStart, bEnd, aStart, aEnd));
}

}  // namespace tempolearn
