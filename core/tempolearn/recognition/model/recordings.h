// Data sets as the models need them.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "tempolearn/data/dataset.h"

namespace tempolearn {

/// Throws, naming a recording or the only class, unless every recording has a label and there are two or more.
void requireLabels(const Dataset& dataset);

/// The names that the indices use, in their order. The indices are renumbered to match.
std::vector<std::string> keepUsedNames(const std::vector<std::string>& names, std::vector<int>& indices);

/// The same recordings, numbered by these sorted actions and without the intervals of any other.
Dataset withActions(const Dataset& dataset, const std::vector<std::string>& actions);

/// The recordings, followed by copies of them in which this share of the intervals is dropped, mislabelled or shifted.
/// A copy is in its original's group, so that validation never tests on a copy of what it trained on.
Dataset withFaultyCopies(const Dataset& dataset, double errorRate, int seed);

}  // namespace tempolearn
