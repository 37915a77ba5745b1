#include "tempolearn/findings/exclusive_sets.h"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "tempolearn/common/lists.h"
#include "tempolearn/data/sorting.h"
#include "tempolearn/findings/contacts.h"

namespace tempolearn {
namespace {

struct Contact {
  double overlaps = 0, touches = 0;

  void add(const Contact& other) {
    overlaps += other.overlaps;
    touches += other.touches;
  }
};

/// Sets of actions, each named by one of its members, which merge unless they overlap or had no chance to.
class SetMerger {
 public:
  SetMerger(const GriddedTimeline& data, std::span<const Session> sessions)
      : setOf_(indicesBelow(data.timeline.actionCount)),
        members_(setOf_.size()),
        sessionsOf_(setOf_.size()),
        contacts_(setOf_.size()) {
    for (const int action : setOf_) members_[action] = {action};
    for (const Session& session : sessions) {
      for (int at = session.first; at < session.last; ++at) sessionsOf_[data.actionOf(at)].insert(session.first);
    }
  }

  void addContact(int action, int other, bool overlaps) {
    const Contact contact{overlaps ? 1.0 : 0.0, overlaps ? 0.0 : 1.0};
    contacts_[action][other].add(contact);
    contacts_[other][action].add(contact);
  }

  /// Pairs of actions, those that most often hand over to each other first.
  std::vector<std::pair<int, int>> touchingPairs() const {
    std::vector<std::pair<int, int>> pairs;
    std::vector<double> touches;
    for (int action = 0; action < contacts_.size(); ++action) {
      for (const auto& [other, contact] : contacts_[action]) {
        if (action >= other || contact.touches == 0) continue;
        pairs.emplace_back(action, other);
        touches.push_back(contact.touches);
      }
    }
    return gather(pairs, largestFirst(touches));
  }

  /// Returns whether the two actions are now in one set.
  bool merge(int action, int other) {
    const int kept = setOf_[action], gone = setOf_[other];
    if (kept == gone) return true;
    const auto between = contacts_[kept].find(gone);
    if (between != contacts_[kept].end() && between->second.overlaps > kSlipShare * between->second.touches) {
      return false;
    }
    const auto isShared = [&](int session) { return sessionsOf_[kept].contains(session); };
    if (std::ranges::none_of(sessionsOf_[gone], isShared)) return false;
    sessionsOf_[kept].merge(sessionsOf_[gone]);
    for (const auto& [third, contact] : std::exchange(contacts_[gone], {})) {
      contacts_[third].erase(gone);
      if (third == kept) continue;
      contacts_[kept][third].add(contact);
      contacts_[third][kept].add(contact);
    }
    for (const int member : std::exchange(members_[gone], {})) {
      setOf_[member] = kept;
      members_[kept].push_back(member);
    }
    return true;
  }

  std::vector<std::vector<int>> sets() const {
    std::vector<std::vector<int>> sets = members_;
    std::erase_if(sets, [](const std::vector<int>& members) { return members.empty(); });
    for (std::vector<int>& members : sets) std::ranges::sort(members);
    return sets;
  }

 private:
  std::vector<int> setOf_;
  std::vector<std::vector<int>> members_;
  std::vector<std::set<int>> sessionsOf_;
  std::vector<std::map<int, Contact>> contacts_;
};

/// For each action, the commonest one in which it always lies, or -1.
Job<std::vector<int>> containersOf(const GriddedTimeline& data, std::span<const Session> sessions,
                                   std::span<const int> counts) {
  std::map<std::pair<int, int>, int> contained;
  co_await forEachContainer(data, sessions,
                            [&](int at, int other) { ++contained[{data.actionOf(at), data.actionOf(other)}]; });
  std::vector<int> containers(counts.size(), -1);
  for (const auto& [pair, count] : contained) {
    int& container = containers[pair.first];
    if (count == counts[pair.first] && (container < 0 || counts[pair.second] > counts[container]))
      container = pair.second;
  }
  co_return containers;
}

}  // namespace

std::vector<int> tiersOf(const std::vector<std::string>& names) {
  std::map<std::string, int> numbers;
  std::vector<int> tiers;
  for (const std::string& name : names) {
    const std::size_t colon = name.find(": ");
    tiers.push_back(colon == std::string::npos
                        ? -1
                        : numbers.try_emplace(name.substr(0, colon), static_cast<int>(numbers.size())).first->second);
  }
  return tiers;
}

Job<std::vector<std::vector<int>>> exclusiveSets(const GriddedTimeline& data, std::span<const Session> sessions,
                                                 double slack) {
  std::vector<int> counts(data.timeline.actionCount);
  for (const int action : data.timeline.action) ++counts[action];
  std::vector<int> commonestFirst = indicesBelow(counts.size());
  sortBy(commonestFirst, [&](int action) { return -counts[action]; });

  SetMerger merger(data, sessions);
  co_await forEachContact(data, sessions, slack, [&](int at, int other) {
    const TimeSpan later = data.steps[at], earlier = data.steps[other];
    const double depth = earlier.end - later.start;
    merger.addContact(data.actionOf(at), data.actionOf(other),
                      earlier.start == later.start || depth > slack / data.gridOf(at).stepTime ||
                          (depth > 0 && earlier.end >= later.end));
  });

  // A rare action fits in many sets by luck, so its likeliest partners are tried first: the values of its tier, then
  // the actions that lie in the same one as it does, and among each of those the ones that it hands over to.
  const auto touching = merger.touchingPairs();
  std::vector<int> containers = co_await containersOf(data, sessions, counts);
  const std::array kinships = {tiersOf(data.actionNames()), std::move(containers), std::vector(counts.size(), 0)};
  for (const std::vector<int>& kin : kinships) {
    co_yield kPreparing;
    for (const auto& [action, other] : touching) {
      if (kin[action] >= 0 && kin[action] == kin[other]) merger.merge(action, other);
    }
    std::map<int, std::vector<int>> leadersOf;
    for (const int action : commonestFirst) {
      if (kin[action] < 0) continue;
      std::vector<int>& leaders = leadersOf[kin[action]];
      if (std::ranges::none_of(leaders, [&](int leader) { return merger.merge(leader, action); }))
        leaders.push_back(action);
    }
  }
  co_return merger.sets();
}

}  // namespace tempolearn
