// Finds pairs of attributes that say together what neither says alone, as the hands do in rock-paper-scissors. A search
// that adds one test at a time comes upon those only by chance.
#pragma once

#include <vector>

#include "tempolearn/rules/training/search/features.h"
#include "tempolearn/rules/training/search/residuals.h"

namespace tempolearn::rules {

/// The few tables that explain most of what the model gets wrong, each as a condition for each of its cells.
std::vector<std::vector<Condition>> likeliestTables(Features& features, const Residuals& residuals);

}  // namespace tempolearn::rules
