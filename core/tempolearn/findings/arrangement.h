#pragma once

#include <span>
#include <vector>

#include "tempolearn/findings/cases.h"
#include "tempolearn/patterns/miner.h"

namespace tempolearn {

/// For each of these patterns, which are in rising order: the p-value of its being arranged differently in its label
/// than in the others, given how often its actions happen. `labels` is for every pattern, and the p-values are
/// corrected as if all had been tested.
Job<std::vector<double>> testArrangements(const Dataset& dataset, const Cases& cases, const MinedPatterns& mined,
                                          std::span<const int> patterns, std::span<const int> labels, int seed);

}  // namespace tempolearn
