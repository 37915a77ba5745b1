// Many tests say the same, as "the latest check came before the latest query" may say "after a query". Mutations seldom
// come upon the plainest of them, so it is looked for.
#pragma once

#include <vector>

#include "tempolearn/rules/training/search/features.h"

namespace tempolearn::rules {

/// A few tests of cheaper features that divide a sample of the `points` as this one does, the cheapest first. The
/// test must not speak of any action.
std::vector<BinTest> plainerTests(Features& features, BinTest test, BitSpan points);

}  // namespace tempolearn::rules
