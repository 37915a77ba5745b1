#include "tempolearn/findings/instance_counts.h"

#include <algorithm>

#include "tempolearn/common/pace.h"
#include "tempolearn/patterns/collector.h"

namespace tempolearn {
namespace {

/// Places within a node.
constexpr int kNodePattern = 0, kNodeWidth = 1, kNodeChildren = 2;

}  // namespace

struct InstanceCounter::Search {
  struct Member {
    TimeSpan ticks;
    /// When it leaves the window.
    double until;
    int action, recording;
  };

  const int* tree;
  PatternTotal* totals;
  /// The intervals that the window shows when the last of the instance starts, and that one.
  const Member* open = nullptr;
  /// The instance so far, from its last interval backwards.
  std::vector<TimeSpan> instance = std::vector<TimeSpan>(kLargestPattern);
  double recording = 0, from = 0;

  /// Tries each of the open intervals from `first` up to `last` before an instance of this size. Returns the work done.
  double extend(int node, int size, int first, int last, double until) {
    double work = last - first;
    for (int at = first; at < last; ++at) {
      const Member& member = open[at];
      int child = tree[node + kNodeChildren + member.action];
      for (int later = 0; later < size; ++later) {
        child = tree[child + kNodeChildren +
                     static_cast<int>(forwardRelation(member.ticks.start, member.ticks.end, instance[later].start,
                                                      instance[later].end))];
      }
      const double end = lesser(until, member.until);
      PatternTotal& total = totals[tree[child + kNodePattern]];
      const double begun = greater(from, total.reached);
      ++total.instances;
      total.presentIn += total.reached <= recording ? 1 : 0;
      total.reached = greater(begun, end);
      total.meanSupport += total.reached - begun;
      total.squares += (total.reached - begun) * (total.reached - begun);
      if (tree[child + kNodeWidth] == 0) continue;
      instance[size] = member.ticks;
      work += extend(child, size + 1, 0, at, end);
    }
    return work;
  }
};

InstanceCounter::InstanceCounter(const FeatureSpace& space, int maxMegabytes) : space_(space) {
  const int actions = static_cast<int>(space.actions.size()), noPattern = space.patterns.count();
  const auto addNode = [&](int width) {
    const auto node = static_cast<int>(tree_.size());
    requirePatternsFit(2.0 * sizeof(int) * node, maxMegabytes);
    tree_.resize(node + kNodeChildren + width);
    tree_[node + kNodePattern] = noPattern;
    tree_[node + kNodeWidth] = width;
    return node;
  };
  addNode(kForwardRelationCount);
  tree_[kNodeWidth] = 0;
  root_ = addNode(actions);
  // The largest come first, so that a node that needs children is made with room for them.
  for (int index = noPattern - 1; index >= 0; --index) {
    const PatternCodes pattern = space.patterns[index];
    const int last = pattern.size() - 1;
    int node = root_;
    for (int at = last; at >= 0; --at) {
      for (int later = last + 1; later > at; --later) {
        const int place =
            node + kNodeChildren + (later > last ? pattern.action(at) : static_cast<int>(pattern.relation(at, later)));
        const int actionsNext = at > 0 ? actions : 0;
        node = tree_[place] > 0 ? tree_[place] : addNode(later > at + 1 ? kForwardRelationCount : actionsNext);
        tree_[place] = node;
      }
    }
    tree_[node + kNodePattern] = index;
  }
}

Job<std::vector<PatternTotal>> InstanceCounter::count(const Dataset& dataset, std::span<const int> streamOf) const {
  const Timeline timeline =
      buildTimeline(dataset, 0, dataset.recordingCount(), ActionMap::byName(dataset, space_.actions), space_.tolerance);
  // The last total takes the instances of no pattern.
  std::vector<PatternTotal> totals(space_.patterns.count() + 1);
  Search search{tree_.data(), totals.data()};
  std::vector<std::vector<Search::Member>> openIn(streamOf.size() + 1);
  Pace pace;
  for (int recording = 0; recording < timeline.recordingCount(); ++recording) {
    const Window window(timeline.clocks[recording], space_.views[0], space_.instantLength);
    const double length = window.travel.end - window.travel.start;
    search.recording = recording;
    for (int at = timeline.offsets[recording]; at < timeline.offsets[recording + 1]; ++at) {
      const TimeSpan ticks = timeline.ticks[at];
      search.from = recording + (ticks.start - window.travel.start) / length;
      const double until = window.isEndless() ? 1 : (ticks.end + window.width - window.travel.start) / length;
      std::vector<Search::Member>& open = openIn[streamOf.empty() ? 0 : streamOf[timeline.action[at]]];
      if (!open.empty() && open[0].recording != recording) open.clear();
      std::erase_if(open, [&](const auto& each) { return !window.bridges(each.ticks.end, ticks.start); });
      const int earlier = static_cast<int>(open.size());
      open.push_back({ticks, recording + std::min(1.0, until), timeline.action[at], recording});
      search.open = open.data();
      if (!pace.isDueAfter(10 * (earlier + search.extend(root_, 0, earlier, earlier + 1, kInfinity)))) continue;
      co_yield Progress{"counting", at / static_cast<double>(timeline.action.size())};
    }
  }
  totals.pop_back();
  const double recordings = timeline.recordingCount();
  for (PatternTotal& total : totals) {
    total.meanSupport /= recordings;
    total.squares /= recordings * recordings;
  }
  co_return totals;
}

}  // namespace tempolearn
