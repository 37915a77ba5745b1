// Which sets of actions keep apart by the way they were coded, and not by luck.
#pragma once

#include <span>
#include <vector>

#include "tempolearn/findings/coding_scheme.h"

namespace tempolearn {

/// The streams must not overlap within themselves. Those that may be so by luck are broken up, and the rest are told
/// which of their actions cannot follow themselves. A parent or a dependant stays whole.
Job<> keepSequences(std::vector<ActionStream>& streams, const GriddedTimeline& data, std::span<const Session> sessions,
                    double slack);

}  // namespace tempolearn
