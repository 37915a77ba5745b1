#pragma once

#include "tempolearn/rules/model/live_chance.h"

namespace tempolearn::rules {

/// The stream is that of the training data.
ChanceModel fitChances(const Dataset& training, const Stream& stream);

}  // namespace tempolearn::rules
