// In real streams most actions depend on their own past in the same way: what is going on cannot start, and what has
// just happened happens again. A short stream shows that for all actions together, though for none alone.
#pragma once

#include <vector>

#include "tempolearn/rules/training/pool.h"

namespace tempolearn::rules {

struct HabitRule {
  int outcome = 0;
  PoolTest test;
};

/// Rules that ask the same of each outcome's own action, and can share one weight.
using Habit = std::vector<HabitRule>;

/// The habits of the `count` commonest outcomes. Times are tried in multiples of `usualDelay`.
std::vector<Habit> habitsOf(const Pool& pool, const Interner& outcomes, int count, double usualDelay);

}  // namespace tempolearn::rules
