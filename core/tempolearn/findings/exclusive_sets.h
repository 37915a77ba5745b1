// Which actions were coded one at a time, as the behaviours of an ethogram or the values of a tier are.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "tempolearn/findings/sessions.h"

namespace tempolearn {

/// A rule of the coding may be broken this often by mistake.
inline constexpr double kSlipShare = 0.05;

/// For each action named "tier: value", a number for its tier; otherwise -1.
std::vector<int> tiersOf(const std::vector<std::string>& names);

/// Parts the actions into sets whose members do not overlap, for a reason or by luck. Overlaps of at most `slack`, in
/// the data's unit of time, are a coder's imprecision.
Job<std::vector<std::vector<int>>> exclusiveSets(const GriddedTimeline& data, std::span<const Session> sessions,
                                                 double slack);

}  // namespace tempolearn
