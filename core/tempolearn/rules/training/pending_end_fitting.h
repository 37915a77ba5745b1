#pragma once

#include "tempolearn/rules/model/examples.h"
#include "tempolearn/rules/model/pending_end.h"

namespace tempolearn::rules {

/// The actions that last and were over at every one of the points, in rising order.
std::vector<PendingEnd> fitPendingEnds(const Examples& examples);

}  // namespace tempolearn::rules
