#include "tempolearn/findings/response_scan.h"

#include <algorithm>
#include <utility>

#include "tempolearn/common/options.h"

namespace tempolearn {

void ResponseScan::scan(std::span<Event> events, double window, const Visitor& visit) {
  std::ranges::sort(events, {}, &Event::start);
  byOrigin_.assign(events.begin(), events.end());
  // Of equal origins an instant comes last, since it opens only after all that starts with it.
  const auto opening = [](const Event& event) { return std::pair(event.origin, event.start); };
  if (!std::ranges::is_sorted(byOrigin_, {}, opening)) std::ranges::sort(byOrigin_, {}, opening);
  waiting_.clear();
  ++recording_;
  auto given = byOrigin_.begin();
  for (auto event = events.begin(); event != events.end();) {
    const double now = event->start;
    std::erase_if(waiting_, [&](const Event& each) { return onlyNext_ || now - each.origin > window; });
    for (; given != byOrigin_.end() && given->origin <= now && given->start < now; ++given) {
      std::erase_if(waiting_, [&](const Event& each) { return each.action == given->action; });
      if (now - given->origin <= window) waiting_.push_back(*given);
    }
    for (; event != events.end() && event->start == now; ++event) {
      const int target = event->action;
      const double earlier = seenIn_[target] == recording_ ? latestStart_[target] : -kInfinity;
      for (const Event& each : waiting_) {
        const bool isAnswered = earlier >= each.origin && earlier > each.start;
        if (!isAnswered) visit(each.action, target, now - each.origin);
      }
      latestStart_[target] = now;
      seenIn_[target] = recording_;
    }
  }
}

}  // namespace tempolearn
