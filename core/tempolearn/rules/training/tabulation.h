// Looks two tests ahead. In a game like rock-paper-scissors neither card says anything alone, and no single cell of
// their table pays for itself, so adding one test or one rule at a time never gets there.
#pragma once

#include <span>
#include <vector>

#include "tempolearn/rules/training/pool.h"

namespace tempolearn::rules {

/// Finds the two cheap quantities whose values together best tell the outcomes at some points. Returns a condition for
/// each cell of their table in which the commonest outcome is not the commonest of all.
std::vector<Conjunction> tabulate(const Pool& pool, std::span<const int> points);

}  // namespace tempolearn::rules
