#pragma once

#include <algorithm>
#include <vector>

#include "tempolearn/findings/sessions.h"

namespace tempolearn {

/// Calls `visit(interval, other)` for each interval of a session and, for each other action, the interval of it that
/// started no later and ends last, if that ends at most `reach` steps before the interval starts.
template <class Visit>
void forEachContact(const GriddedTimeline& data, const Session& session, double reach, const Visit& visit) {
  std::vector<int> open;
  for (int at = session.first, added = at; at < session.last; ++at) {
    const double start = data.steps[at].start;
    std::erase_if(open, [&](int other) { return data.steps[other].end < start - reach; });
    for (; added < session.last && data.steps[added].start == start; ++added) {
      const auto same = std::ranges::find(open, data.actionOf(added), [&](int other) { return data.actionOf(other); });
      if (same == open.end()) {
        open.push_back(added);
      } else if (data.steps[added].end > data.steps[*same].end) {
        *same = added;
      }
    }
    for (const int other : open) {
      if (data.actionOf(other) != data.actionOf(at)) visit(at, other);
    }
  }
}

/// Calls `visit(interval, other)` for each interval and each other action that has an interval in which it lies.
template <class Visit>
void forEachContainer(const GriddedTimeline& data, std::span<const Session> sessions, const Visit& visit) {
  for (const Session& session : sessions) {
    forEachContact(data, session, 0, [&](int at, int other) {
      if (data.steps[other].end >= data.steps[at].end) visit(at, other);
    });
  }
}

}  // namespace tempolearn
