// Finds zones in people's paths: gates, where paths begin and end; stops, where people stay; and junctions, where
// paths fork. Each is a disc, placed greedily where it serves the most people and overlaps no earlier one.
#pragma once

#include <vector>

#include "tempolearn/sensing/visits/paths.h"

namespace tempolearn {

/// Named by kind and place, such as "top right gate", with y running down.
std::vector<Zone> findZones(const std::vector<Path>& paths);

}  // namespace tempolearn
