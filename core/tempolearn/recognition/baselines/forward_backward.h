#pragma once

#include "tempolearn/recognition/model/chain.h"

namespace tempolearn::baselines {

/// Turns `potentials` (steps × states) into each step's posterior given all steps, and adds the expected number of uses
/// of each initial state and transition to `expected`. Returns the logarithm of the total weight of all paths.
double smoothPaths(const Chain& chain, Matrix& potentials, Chain& expected);

}  // namespace tempolearn::baselines
