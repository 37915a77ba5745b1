#include "tempolearn/findings/sequences.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <string_view>
#include <utility>

#include "tempolearn/common/lists.h"
#include "tempolearn/common/options.h"
#include "tempolearn/findings/exclusive_sets.h"

namespace tempolearn {
namespace {

// Something that never happens is ruled out if chance would have made it happen this often: e^-5 is under 1%.
constexpr double kTellingAbsence = 5;
// Less is asked for repeats within a sequence, because a needless ban costs little and a missed one gives findings.
constexpr double kTellingAbsenceOfRepeats = 2;
constexpr int kLeastGapsForRhythm = 10;

/// How often an action followed itself, and how often it would in a random order.
struct Repeats {
  double seen = 0, expected = 0;

  bool areBanned(double telling) const { return expected >= telling && seen <= kSlipShare * expected; }
};

/// Sums over runs, each of intervals that do not overlap.
class SequenceTally {
 public:
  Repeats all;
  /// After a pause, and directly.
  std::array<Repeats, 2> byKind;
  std::map<int, Repeats> byUnit;

  /// `unitOf` gives the actions that count as one the same number.
  void add(const GriddedTimeline& data, const Session& session, std::span<const int> run, std::span<const int> unitOf,
           double slack) {
    const auto unitAt = [&](int at) { return unitOf[data.actionOf(at)]; };
    const TimeGrid& grid = data.gridOf(session.first);
    const auto size = static_cast<double>(run.size());
    std::map<int, std::pair<double, double>> countAndLength;
    double length = 0;
    for (const int at : run) {
      ++countAndLength[unitAt(at)].first;
      countAndLength[unitAt(at)].second += data.lengthOf(at);
      length += data.lengthOf(at);
    }
    double repeats = 0;
    for (const auto& [unit, own] : countAndLength) {
      const auto [count, ownLength] = own;
      overlapsByChance_ += count * (length - ownLength) / session.length();
      pairsPerTime_ += count * (size - count) / (session.length() * grid.stepTime);
      byUnit[unit].expected += count * (count - 1) / size;
      repeats += count * (count - 1) / size;
    }
    all.expected += repeats;
    successions_ += size - 1;
    intervals_ += size;
    duration_ += length * grid.stepTime;

    std::vector<double> gaps;
    for (std::size_t place = 1; place < run.size(); ++place) {
      const double gap = data.steps[run[place]].start - data.steps[run[place - 1]].end;
      const double isRepeat = unitAt(run[place]) == unitAt(run[place - 1]) ? 1 : 0;
      Repeats& kind = byKind[gap * grid.stepTime <= slack ? 1 : 0];
      kind.expected += repeats / (size - 1);
      kind.seen += isRepeat;
      all.seen += isRepeat;
      byUnit[unitAt(run[place])].seen += isRepeat;
      if (isRepeat == 0) leastGap_ = std::min(leastGap_, std::max(0.0, gap - 0.5) * grid.stepTime);
      widestJoint_ = std::max(widestJoint_, (2 * std::abs(gap) + 1) * grid.stepTime);
      gaps.push_back(std::max(0.0, gap));
    }
    // The rhythm of one action alone is its own.
    if (countAndLength.size() > 1) addRhythm(gaps);
  }

  /// Whether independent actions would hardly have given the runs, if `size` of them were picked from `candidates`.
  bool showsSequence(int size, int candidates) const {
    // Among many actions, some avoid each other by luck. This is the logarithm of the number of such sets.
    const double choice = std::lgamma(candidates + 1) - std::lgamma(size + 1) - std::lgamma(candidates - size + 1);
    return std::max(encountersByChance(), seamlessness()) >= kTellingAbsence + choice ||
           all.areBanned(kTellingAbsence + choice) || shareOneRhythm();
  }

 private:
  /// How often independent actions would have overlapped, or come closer than these ever do.
  double encountersByChance() const {
    if (pairsPerTime_ == 0) return 0;
    // Actions that come in bursts have fewer chances to meet than they have intervals.
    const double changes = std::min(1.0, (successions_ - all.seen) / (successions_ - all.expected));
    return (overlapsByChance_ + leastGap_ * pairsPerTime_) * changes * changes;
  }

  /// The negative logarithm of the chance that every change of action would come as near to the end before it. This
  /// shows states that take turns in a recording too short for overlaps to tell.
  double seamlessness() const {
    const double changes = successions_ - all.seen;
    return changes > 0 ? changes * std::log(duration_ / intervals_ / widestJoint_) : 0;
  }

  /// Whether the actions keep one rhythm together, while none has a rhythm of its own.
  bool shareOneRhythm() const {
    return unevenness_ * unevenness_ > 9 * gapCount_ / 48 &&
           (all.seen - all.expected) * (all.seen - all.expected) < 6 * all.expected;
  }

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
  double intervals_ = 0, duration_ = 0, widestJoint_ = 0;
  double unevenness_ = 0, gapCount_ = 0;
};

using ActionSets = std::vector<std::vector<int>>;

class SequenceJudge {
 public:
  SequenceJudge(const GriddedTimeline& data, std::span<const Session> sessions, double slack,
                std::span<const ActionStream> streams)
      : data_(data),
        sessions_(sessions),
        slack_(slack),
        tiers_(tiersOf(data.actionNames())),
        apart_(indicesBelow(tiers_.size())) {
    for (const ActionStream& stream : streams) {
      for (std::vector<int>& part : byTier(stream.actions)) parts_.push_back(std::move(part));
    }
  }

  /// Each tier is weighed first, and one that is a sequence then counts as a single action. So each animal's states can
  /// be a sequence without making one of all the animals' together.
  Job<ActionSets> sequencesIn(std::vector<int> actions) const {
    ActionSets units;
    std::vector<int> unitOf = apart_;
    for (const std::vector<int>& part : byTier(actions)) {
      if (part.size() > 1) co_yield kPreparing;
      const bool isSequence = part.size() > 1 && isSequenceOfTier(part);
      for (const int action : part) {
        if (!isSequence || action == part[0]) units.emplace_back();
        units.back().push_back(action);
        unitOf[action] = units.back()[0];
      }
    }
    if (units.size() > 1 && tallyOf({actions}, unitOf).showsSequence(units.size(), tiers_.size())) units = {actions};
    co_return units;
  }

  void findBans(ActionStream& stream) const {
    const SequenceTally tally = tallyOf({stream.actions}, apart_);
    for (const auto& [action, repeats] : tally.byUnit) {
      const bool isAlwaysBanned = tally.all.areBanned(kTellingAbsenceOfRepeats) || repeats.areBanned(kTellingAbsence);
      if (isAlwaysBanned || tally.byKind[0].areBanned(kTellingAbsence)) stream.neverRecur.push_back(action);
      if (isAlwaysBanned || tally.byKind[1].areBanned(kTellingAbsenceOfRepeats)) {
        stream.neverMeetThemselves.push_back(action);
      }
    }
  }

 private:
  /// Names are sorted, so the values of a tier are neighbours. An action without a tier stands alone.
  ActionSets byTier(std::span<const int> actions) const {
    ActionSets parts;
    for (int previous = -1; const int action : actions) {
      if (std::exchange(previous, tiers_[action]) != tiers_[action] || previous < 0) parts.emplace_back();
      parts.back().push_back(action);
    }
    return parts;
  }

  std::string_view valueOf(int action) const {
    const std::string_view name = data_.actionNames()[action];
    return name.substr(name.find(": "));
  }

  /// Subjects share one ethogram, so a briefly watched one borrows the evidence of the same values in the others.
  bool isSequenceOfTier(const std::vector<int>& part) const {
    const int values = std::ranges::count(tiers_, tiers_[part[0]]);
    if (tallyOf({part}, apart_).showsSequence(part.size(), values)) return true;
    const auto isForeign = [&](int action) {
      return std::ranges::none_of(part, [&](int own) { return valueOf(own) == valueOf(action); });
    };
    ActionSets alike;
    for (std::vector<int> other : parts_) {
      if (other.size() > 1) std::erase_if(other, isForeign);
      if (other.size() > 1) alike.push_back(std::move(other));
    }
    return alike.size() > 1 && tallyOf(alike, apart_).showsSequence(part.size(), values);
  }

  SequenceTally tallyOf(const ActionSets& sets, std::span<const int> unitOf) const {
    std::vector<int> setOf(tiers_.size(), -1);
    for (int set = 0; set < sets.size(); ++set) {
      for (const int action : sets[set]) setOf[action] = set;
    }
    SequenceTally tally;
    for (const Session& session : sessions_) {
      std::map<int, std::vector<int>> runs;
      for (int at = session.first; at < session.last; ++at) {
        if (const int set = setOf[data_.actionOf(at)]; set >= 0) runs[set].push_back(at);
      }
      for (const auto& [set, run] : runs) tally.add(data_, session, run, unitOf, slack_);
    }
    return tally;
  }

  const GriddedTimeline& data_;
  std::span<const Session> sessions_;
  double slack_;
  /// For each action: its tier, and its own number.
  std::vector<int> tiers_, apart_;
  /// What each stream holds of each tier.
  ActionSets parts_;
};

}  // namespace

Job<> keepSequences(std::vector<ActionStream>& streams, const GriddedTimeline& data, std::span<const Session> sessions,
                    double slack) {
  const SequenceJudge judge(data, sessions, slack, streams);
  for (int index = 0, count = streams.size(); index < count; ++index) {
    if (streams[index].parent >= 0 || std::ranges::count(streams, index, &ActionStream::parent) > 0) continue;
    const ActionSets sequences = co_await judge.sequencesIn(streams[index].actions);
    streams[index].actions = sequences[0];
    for (const std::vector<int>& actions : std::span(sequences).subspan(1)) streams.push_back({actions});
  }
  for (ActionStream& stream : streams) {
    if (stream.actions.size() == 1) continue;
    judge.findBans(stream);
    co_yield kPreparing;
  }
}

}  // namespace tempolearn
