#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "tempolearn/common/options.h"

namespace tempolearn {

/// Finds the responses in one recording after another.
class ResponseScan {
 public:
  struct Event {
    /// `origin` is the time that the latencies of its responses are measured from.
    double start, origin;
    int action;
  };

  /// With `onlyNext`, a response must also be the next thing to start.
  ResponseScan(int actionCount, bool onlyNext)
      : onlyNext_(onlyNext), latestStart_(actionCount), seenIn_(actionCount, -1) {}

  /// Calls `visit(given, target, latency)` for each response with a latency of at most `window`. Sorts the events.
  template <class Visit>
  void scan(std::span<Event> events, double window, const Visit& visit) {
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

 private:
  bool onlyNext_;
  int recording_ = 0;
  /// For each action: when it last started, and in which recording.
  std::vector<double> latestStart_;
  std::vector<int> seenIn_;
  /// `waiting_` has the latest interval of each action that can still be answered.
  std::vector<Event> byOrigin_, waiting_;
};

}  // namespace tempolearn
