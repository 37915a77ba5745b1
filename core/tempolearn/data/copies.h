#pragma once

#include <vector>

#include "tempolearn/data/dataset.h"

namespace tempolearn {

/// For each recording, the first one that has the same actions at the same times: itself, unless it is a copy. A
/// recording with no intervals is no copy.
std::vector<int> originalsOf(const Dataset& dataset);

}  // namespace tempolearn
