#pragma once

#include <functional>

#include "tempolearn/findings/sessions.h"

namespace tempolearn {

using ContactVisitor = std::function<void(int interval, int other)>;

/// Visits each interval with, for each other action of its session, the interval of it that started no later and ends
/// last, if that ends at most a step or `slack` before the interval starts. The slack is in the data's unit of time.
Job<> forEachContact(const GriddedTimeline& data, std::span<const Session> sessions, double slack,
                     ContactVisitor visit);

/// Visits each interval with each other action that has an interval in which it lies.
Job<> forEachContainer(const GriddedTimeline& data, std::span<const Session> sessions, ContactVisitor visit);

}  // namespace tempolearn
