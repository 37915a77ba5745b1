#include "tempolearn/findings/coding_scheme.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "tempolearn/findings/contacts.h"
#include "tempolearn/findings/exclusive_sets.h"
#include "tempolearn/findings/sequences.h"

namespace tempolearn {
namespace {

// Of the median interval's length.
constexpr double kImprecision = 0.1;
// A set lies in another if the actions that always do have this share of its intervals. The rest joined it by luck.
constexpr double kLeastDependentShare = 0.8;
// The negative logarithm of the chance that all of a set's intervals fall within another's.
constexpr double kTellingContainment = 7;
// Fewer instants may all fall on others by luck.
constexpr int kLeastTwinInstants = 3;

/// The times of a set of actions in each session.
using Runs = std::vector<std::vector<int>>;

class SchemeReader {
 public:
  SchemeReader(const GriddedTimeline& data, std::span<const Session> sessions, double slack,
               std::vector<std::vector<int>> sets)
      : data_(data), sessions_(sessions), counts_(data.timeline.actionCount), containedIn_(counts_.size()) {
    scheme_.slack = slack;
    durations_.resize(counts_.size());
    for (int at = 0; at < data.size(); ++at) {
      ++counts_[data.actionOf(at)];
      durations_[data.actionOf(at)] += data.lengthOf(at) * data.gridOf(at).stepTime;
    }
    // A parent lasts at least as long as its dependants, and has fewer values if it lasts just as long.
    std::multimap<std::pair<float, std::size_t>, std::vector<int>> ranked;
    for (std::vector<int>& actions : sets) {
      double duration = 0;
      for (const int action : actions) duration += durations_[action];
      ranked.emplace(std::pair(static_cast<float>(-duration), actions.size()), std::move(actions));
    }
    for (auto& [rank, actions] : ranked) scheme_.streams.push_back({std::move(actions)});
    numberStreams();
  }

  Job<CodingScheme> read() {
    co_await forEachContainer(data_, sessions_,
                              [&](int at, int other) { containedIn_[data_.actionOf(at)][streamAt(other)].add(at); });
    co_await findTwins();
    // The list grows as it is read.
    for (int stream = 0; stream < scheme_.streams.size(); ++stream) {
      findParent(stream);
      co_yield kPreparing;
    }
    co_await keepSequences(scheme_.streams, data_, sessions_, scheme_.slack);
    numberStreams();
    scheme_.host.assign(data_.size(), -1);
    co_await forEachContainer(data_, sessions_, [&](int at, int other) {
      if (streamAt(other) == scheme_.streams[streamAt(at)].parent) scheme_.host[at] = other;
    });
    co_return std::move(scheme_);
  }

 private:
  void numberStreams() {
    scheme_.streamOf.resize(counts_.size());
    for (int stream = 0; stream < scheme_.streams.size(); ++stream) {
      for (const int action : scheme_.streams[stream].actions) scheme_.streamOf[action] = stream;
    }
  }

  int streamAt(int interval) const { return scheme_.streamOf[data_.actionOf(interval)]; }

  Runs runsOf(int stream) const {
    Runs runs(sessions_.size());
    for (std::size_t session = 0; session < sessions_.size(); ++session) {
      for (int at = sessions_[session].first; at < sessions_[session].last; ++at) {
        if (streamAt(at) == stream) runs[session].push_back(at);
      }
    }
    return runs;
  }

  /// Counts each interval once, however many others it has to do with.
  struct IntervalCount {
    int count = 0, latest = -1;

    void add(int interval) { count += std::exchange(latest, interval) != interval ? 1 : 0; }
  };

  Job<> findTwins() {
    std::vector<IntervalCount> shared(counts_.size());
    // Equal intervals, which are seen from both sides, less other overlaps. An unrelated action may be equal now and
    // then, but mostly just overlaps.
    std::map<std::pair<int, int>, int> agreement;
    co_await forEachContact(data_, sessions_, 0, [&](int at, int other) {
      const TimeSpan own = data_.steps[at], others = data_.steps[other];
      const bool isEqual = own.start == others.start && own.end == others.end;
      if (isEqual) shared[data_.actionOf(at)].add(at);
      if (isEqual || others.end > own.start)
        agreement[std::minmax({data_.actionOf(at), data_.actionOf(other)})] += isEqual ? 1 : -2;
    });
    const auto hasNoOwnTimes = [&](int action) {
      return shared[action].count == counts_[action] &&
             (counts_[action] >= kLeastTwinInstants || durations_[action] > 0);
    };
    for (const auto& [pair, lead] : agreement) {
      if (lead > 0 && (hasNoOwnTimes(pair.first) || hasNoOwnTimes(pair.second))) scheme_.twins.insert(pair);
    }
  }

  bool alwaysLiesIn(int action, int stream) const {
    const auto found = containedIn_[action].find(stream);
    return found != containedIn_[action].end() && found->second.count == counts_[action];
  }

  double containmentEvidence(int stream, int parent) const {
    const Runs inner = runsOf(stream), outer = runsOf(parent);
    double evidence = 0;
    for (std::size_t session = 0; session < sessions_.size(); ++session) {
      const auto count = static_cast<double>(inner[session].size());
      double length = 0, places = 0;
      for (const int at : inner[session]) length += data_.lengthOf(at) / count;
      for (const int at : outer[session]) places += std::max(0.0, data_.lengthOf(at) - length) + 1;
      if (places > 0) evidence += count * std::max(0.0, std::log((sessions_[session].length() - length) / places));
    }
    return evidence;
  }

  void findParent(int stream) {
    std::map<int, int> intervalsWithin;
    int intervals = 0;
    for (const int action : scheme_.streams[stream].actions) {
      intervals += counts_[action];
      for (const auto& [outer, contained] : containedIn_[action]) {
        if (outer < stream && alwaysLiesIn(action, outer)) intervalsWithin[outer] += counts_[action];
      }
    }
    int parent = -1;
    double strongest = kTellingContainment + std::log(scheme_.streams.size());
    for (const auto [outer, count] : intervalsWithin) {
      const double evidence = count < kLeastDependentShare * intervals ? 0 : containmentEvidence(stream, outer);
      if (evidence <= strongest) continue;
      strongest = evidence;
      parent = outer;
    }
    if (parent < 0) return;
    scheme_.streams[stream].parent = parent;
    for (const int action : std::exchange(scheme_.streams[stream].actions, {})) {
      (alwaysLiesIn(action, parent) ? scheme_.streams[stream] : scheme_.streams.emplace_back())
          .actions.push_back(action);
    }
    numberStreams();
  }

  const GriddedTimeline& data_;
  std::span<const Session> sessions_;
  CodingScheme scheme_;
  /// For each action: its number of intervals, their total length, and how many of them lie within each stream's.
  std::vector<int> counts_;
  std::vector<double> durations_;
  std::vector<std::map<int, IntervalCount>> containedIn_;
};

}  // namespace

bool CodingScheme::ties(int action, int other) const {
  const auto [outer, inner] = std::minmax(streamOf[action], streamOf[other]);
  for (int stream = streams[inner].parent; stream >= 0; stream = streams[stream].parent) {
    if (stream == outer) return true;
  }
  return twins.contains(std::minmax(action, other));
}

CodingScheme freeScheme(const GriddedTimeline& data) {
  CodingScheme scheme{.host = std::vector(data.size(), -1)};
  for (int action = 0; action < data.timeline.actionCount; ++action) {
    scheme.streams.push_back({{action}});
    scheme.streamOf.push_back(action);
  }
  return scheme;
}

Job<CodingScheme> inferScheme(const GriddedTimeline& data, std::span<const Session> sessions, double tolerance) {
  std::vector<double> lengths;
  for (int at = 0; at < data.size(); ++at) {
    if (data.lengthOf(at) > 0) lengths.push_back(data.lengthOf(at) * data.gridOf(at).stepTime);
  }
  const double slack = std::max(tolerance, kImprecision * medianOr(0, std::move(lengths)));
  SchemeReader reader(data, sessions, slack, co_await exclusiveSets(data, sessions, slack));
  co_return co_await reader.read();
}

}  // namespace tempolearn
