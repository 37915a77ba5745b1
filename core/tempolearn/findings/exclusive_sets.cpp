#include "tempolearn/findings/exclusive_sets.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>

#include "tempolearn/common/lists.h"
#include "tempolearn/common/options.h"
#include "tempolearn/data/sorting.h"
#include "tempolearn/findings/contacts.h"

namespace tempolearn {
namespace {

// A rule of the coding may be broken this often by mistake.
constexpr double kSlipShare = 0.05;
// Something that never happens is ruled out if chance would have made it happen this often: e^-5 is under 1%.
constexpr double kTellingAbsence = 5;
// Less is asked for repeats within a sequence, because a needless ban costs little and a missed one gives findings.
constexpr double kTellingAbsenceOfRepeats = 2;
constexpr int kLeastGapsForRhythm = 10;

struct Contact {
  double overlaps = 0, touches = 0;

  void add(const Contact& other) {
    overlaps += other.overlaps;
    touches += other.touches;
  }
};

/// Sets of actions, each named by one of its members, which merge unless they overlap.
class SetMerger {
 public:
  explicit SetMerger(int actions) : setOf_(indicesBelow(actions)), members_(actions), contacts_(actions) {
    for (const int action : setOf_) members_[action] = {action};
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

/// How often an action followed itself, and how often it would in a random order.
struct Repeats {
  double seen = 0, expected = 0;

  bool areBanned(double telling) const { return expected >= telling && seen <= kSlipShare * expected; }
};

/// Sums over the runs of one set.
class SequenceTally {
 public:
  Repeats all;
  /// After a pause, and directly.
  std::array<Repeats, 2> byKind;
  std::map<int, Repeats> byAction;

  void add(const GriddedTimeline& data, const Session& session, std::span<const int> run, double slack) {
    const TimeGrid& grid = data.gridOf(session.first);
    const auto size = static_cast<double>(run.size());
    std::map<int, std::pair<double, double>> countAndLength;
    double length = 0;
    for (const int at : run) {
      ++countAndLength[data.actionOf(at)].first;
      countAndLength[data.actionOf(at)].second += data.lengthOf(at);
      length += data.lengthOf(at);
    }
    double repeats = 0;
    for (const auto& [action, own] : countAndLength) {
      const auto [count, ownLength] = own;
      overlapsByChance_ += count * (length - ownLength) / session.length();
      pairsPerTime_ += count * (size - count) / (session.length() * grid.stepTime);
      byAction[action].expected += count * (count - 1) / size;
      repeats += count * (count - 1) / size;
    }
    all.expected += repeats;
    successions_ += size - 1;

    std::vector<double> gaps;
    for (std::size_t place = 1; place < run.size(); ++place) {
      const double gap = data.steps[run[place]].start - data.steps[run[place - 1]].end;
      const double isRepeat = data.actionOf(run[place]) == data.actionOf(run[place - 1]) ? 1 : 0;
      Repeats& kind = byKind[gap * grid.stepTime <= slack ? 1 : 0];
      kind.expected += repeats / (size - 1);
      kind.seen += isRepeat;
      all.seen += isRepeat;
      byAction[data.actionOf(run[place])].seen += isRepeat;
      if (isRepeat == 0) leastGap_ = std::min(leastGap_, std::max(0.0, gap - 0.5) * grid.stepTime);
      gaps.push_back(std::max(0.0, gap));
    }
    addRhythm(gaps);
  }

  /// How often independent actions would have overlapped, or come closer than these ever do.
  double encountersByChance() const {
    if (pairsPerTime_ == 0) return 0;
    // Actions that come in bursts have fewer chances to meet than they have intervals.
    const double changes = std::min(1.0, (successions_ - all.seen) / (successions_ - all.expected));
    return (overlapsByChance_ + leastGap_ * pairsPerTime_) * changes * changes;
  }

  /// Whether the actions keep one rhythm together, while none has a rhythm of its own.
  bool shareOneRhythm() const {
    return unevenness_ * unevenness_ > 9 * gapCount_ / 48 &&
           (all.seen - all.expected) * (all.seen - all.expected) < 6 * all.expected;
  }

 private:
  /// For the gaps of events at random times, exp(-gap / mean) is uniform: its mean is 1/2 - 1/(8 n) and, once the mean
  /// gap is allowed for, its variance 1/48.
  void addRhythm(std::span<const double> gaps) {
    const auto count = static_cast<double>(gaps.size());
    double total = 0;
    for (const double gap : gaps) total += gap;
    if (count < kLeastGapsForRhythm || total == 0) return;
    for (const double gap : gaps) unevenness_ += std::exp(-gap * count / total) - 0.5 + 0.125 / count;
    gapCount_ += count;
  }

  double successions_ = 0, overlapsByChance_ = 0, pairsPerTime_ = 0, leastGap_ = kInfinity;
  double unevenness_ = 0, gapCount_ = 0;
};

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

  SetMerger merger(data.timeline.actionCount);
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

SequenceEvidence weighSequence(const GriddedTimeline& data, std::span<const Session> sessions,
                               std::span<const std::vector<int>> runs, int setSize, int candidates, double slack) {
  SequenceTally tally;
  for (std::size_t at = 0; at < runs.size(); ++at) {
    if (!runs[at].empty()) tally.add(data, sessions[at], runs[at], slack);
  }
  // Among many actions, some avoid each other by luck. This is the logarithm of the number of such sets.
  const double choice = std::lgamma(candidates + 1) - std::lgamma(setSize + 1) - std::lgamma(candidates - setSize + 1);
  SequenceEvidence evidence{tally.encountersByChance() >= kTellingAbsence + choice ||
                            tally.all.areBanned(kTellingAbsence + choice) || tally.shareOneRhythm()};
  for (const auto& [action, repeats] : tally.byAction) {
    const bool isAlwaysBanned = tally.all.areBanned(kTellingAbsenceOfRepeats) || repeats.areBanned(kTellingAbsence);
    if (isAlwaysBanned || tally.byKind[0].areBanned(kTellingAbsence)) evidence.neverRecur.push_back(action);
    if (isAlwaysBanned || tally.byKind[1].areBanned(kTellingAbsenceOfRepeats)) {
      evidence.neverMeetThemselves.push_back(action);
    }
  }
  return evidence;
}

}  // namespace tempolearn
