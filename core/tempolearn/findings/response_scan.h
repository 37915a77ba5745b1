#pragma once

#include <functional>
#include <span>
#include <vector>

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

  using Visitor = std::function<void(int given, int target, double latency)>;

  /// Visits each response with a latency of at most `window`. Sorts the events.
  void scan(std::span<Event> events, double window, const Visitor& visit);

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
