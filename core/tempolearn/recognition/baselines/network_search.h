// Learns each class's network by greedy search on BIC. Links point from actions that usually start earlier in the class
// to those that start later, so there are no cycles. A link is refused if it would close a triangle whose three usual
// relations cannot hold together.
#pragma once

#include "tempolearn/common/job.h"
#include "tempolearn/recognition/model/relation_network.h"

namespace tempolearn::baselines {

Job<std::vector<RelationNetwork>> searchNetworks(const Dataset& recordings);

}  // namespace tempolearn::baselines
