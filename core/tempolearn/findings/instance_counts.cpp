#include "tempolearn/findings/instance_counts.h"

#include "tempolearn/common/pace.h"

namespace tempolearn {

struct InstanceCounter::Search {
  const InstanceCounter& counter;
  const Timeline& timeline;
  std::vector<double>& counts;
  std::vector<TimeSpan> instance;

  /// Tries an interval as the next of the instance so far, and then all that could follow it. Returns the work done.
  double extend(int node, int interval, double earliestEnd, const Window& window) {
    const TimeSpan next = timeline.ticks[interval];
    node = counter.childOf(node, timeline.action[interval]);
    for (const TimeSpan earlier : instance) {
      node = counter.childOf(node, static_cast<int>(forwardRelation(earlier.start, earlier.end, next.start, next.end)));
    }
    double work = 1;
    if (node < 0) return work;
    if (counter.nodes_[node].pattern >= 0) ++counts[counter.nodes_[node].pattern];
    if (counter.nodes_[node].children.empty()) return work;
    earliestEnd = std::min(earliestEnd, next.end);
    instance.push_back(next);
    const int last = timeline.offsets[timeline.recording[interval] + 1];
    for (int at = interval + 1; at < last && window.bridges(earliestEnd, timeline.ticks[at].start); ++at) {
      work += extend(node, at, earliestEnd, window);
    }
    instance.pop_back();
    return work;
  }
};

InstanceCounter::InstanceCounter(const FeatureSpace& space) : space_(space) {
  for (int pattern = 0; pattern < space.patterns.count(); ++pattern) {
    int node = 0;
    for (const int code : space.patterns[pattern].codes) {
      std::vector<int>& children = nodes_[node].children;
      if (children.size() <= code) children.resize(code + 1, -1);
      if (children[code] < 0) children[code] = static_cast<int>(nodes_.size());
      node = children[code];
      if (node == nodes_.size()) nodes_.emplace_back();
    }
    nodes_[node].pattern = pattern;
  }
}

int InstanceCounter::childOf(int node, int code) const {
  return node >= 0 && code < nodes_[node].children.size() ? nodes_[node].children[code] : -1;
}

Job<std::vector<double>> InstanceCounter::count(const Dataset& dataset) const {
  const Timeline timeline =
      buildTimeline(dataset, 0, dataset.recordingCount(), ActionMap::byName(dataset, space_.actions), space_.tolerance);
  const std::vector<Window> windows = windowsOf(timeline, space_.views[0], space_.instantLength);
  std::vector<double> counts(space_.patterns.count());
  Search search{*this, timeline, counts};
  Pace pace;
  for (int at = 0; at < timeline.action.size(); ++at) {
    if (!pace.isDueAfter(20 * search.extend(0, at, kInfinity, windows[timeline.recording[at]]))) continue;
    co_yield Progress{"counting", at / static_cast<double>(timeline.action.size())};
  }
  co_return counts;
}

}  // namespace tempolearn
