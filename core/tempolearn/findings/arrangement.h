#pragma once

#include <span>
#include <vector>

#include "tempolearn/findings/cases.h"
#include "tempolearn/patterns/miner.h"

namespace tempolearn {

/// For each mined pattern: the p-value of its being arranged differently in its label than in the others, given how
/// often its actions happen. Only `patterns` are tested, which are in rising order, but the p-values are corrected as
/// if all had been.
Job<std::vector<double>> testArrangements(const Dataset& dataset, const Cases& cases, const MinedPatterns& mined,
                                          std::span<const int> patterns, std::span<const int> labels, int seed);

}  // namespace tempolearn
