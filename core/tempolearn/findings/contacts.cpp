#include "tempolearn/findings/contacts.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "tempolearn/common/pace.h"

namespace tempolearn {

Job<> forEachContact(const GriddedTimeline& data, std::span<const Session> sessions, double slack,
                     ContactVisitor visit) {
  Pace pace;
  std::vector<int> open;
  for (const Session& session : sessions) {
    const double reach = std::max(1.0, slack / data.gridOf(session.first).stepTime);
    open.clear();
    for (int at = session.first, added = at; at < session.last; ++at) {
      const double start = data.steps[at].start;
      std::erase_if(open, [&](int other) { return data.steps[other].end < start - reach; });
      for (; added < session.last && data.steps[added].start == start; ++added) {
        const auto same =
            std::ranges::find(open, data.actionOf(added), [&](int other) { return data.actionOf(other); });
        if (same == open.end()) {
          open.push_back(added);
        } else if (data.steps[added].end > data.steps[*same].end) {
          *same = added;
        }
      }
      for (const int other : open) {
        if (data.actionOf(other) != data.actionOf(at)) visit(at, other);
      }
      if (pace.isDueAfter(200.0 * static_cast<double>(open.size()))) co_yield kPreparing;
    }
  }
}

Job<> forEachContainer(const GriddedTimeline& data, std::span<const Session> sessions, ContactVisitor visit) {
  return forEachContact(data, sessions, 0, [&data, visit = std::move(visit)](int at, int other) {
    if (data.steps[other].end >= data.steps[at].end) visit(at, other);
  });
}

}  // namespace tempolearn
