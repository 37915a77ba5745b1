#include "tempolearn/findings/sessions.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <utility>

#include "tempolearn/common/lists.h"

namespace tempolearn {
namespace {

// Shorter bouts are what the tests look for, and not breaks in observing.
constexpr int kLeastMeanSessionSize = 6;
// The halves of a block hold this many intervals on average and span this many windows, or little could move.
constexpr int kLeastHalfBlockSize = 8;
constexpr double kLeastHalfBlockWindows = 6;
// In standard deviations. A weaker shared rhythm shifts no pattern's score by as much as one.
constexpr double kSharedRhythmScore = 2.5;

/// Some of the intervals of one session, in order, and the time in which they could have happened.
struct Stretch {
  std::span<const int> intervals;
  TimeSpan extent;

  int size() const { return static_cast<int>(intervals.size()); }
  double length() const { return extent.end - extent.start + 1; }
};

/// The silence before each interval, which is 0 where something is going on, and then that after the last.
std::vector<double> silencesIn(const GriddedTimeline& data, const Stretch& stretch) {
  std::vector<double> silences;
  double busyUntil = stretch.extent.start;
  for (const int at : stretch.intervals) {
    silences.push_back(std::max(0.0, data.steps[at].start - busyUntil));
    busyUntil = std::max(busyUntil, data.steps[at].end);
  }
  silences.push_back(std::max(0.0, stretch.extent.end - busyUntil));
  return silences;
}

/// Half of the longest silence, if even that is an outlier: the longest of n random waits is about ln n times their
/// mean. Otherwise 0.
double leastBreak(const Stretch& stretch, std::span<const double> silences) {
  const double least = std::ranges::max(silences) / 2;
  double breaks = 0, breakTime = 0, pauses = 0, pauseTime = 0;
  for (const double silence : silences) {
    if (silence == 0) continue;
    ++(silence < least ? pauses : breaks);
    (silence < least ? pauseTime : breakTime) += silence;
  }
  const double meanWait = std::max((stretch.length() - breakTime) / stretch.size(), pauseTime / std::max(1.0, pauses));
  const bool isOutlier = least > (std::log(stretch.size()) + 2) * meanWait;
  const double parts = breaks + 1 - (silences.front() >= least) - (silences.back() >= least);
  return isOutlier && parts * kLeastMeanSessionSize <= stretch.size() ? least : 0;
}

/// Whether long silences are shared. With Q the chance that a stretch of `probe` steps at a random place is empty, the
/// -ln Q of all actions together is the sum of their own if they are independent, and the largest if they fall silent
/// together. This is above 0 where it is nearer to the largest.
double sharingOfSilences(const GriddedTimeline& data, const Stretch& stretch, double probe) {
  struct Silent {
    double since, places = 0;
  };
  const auto reach = [&](Silent& silent, TimeSpan interval) {
    silent.places += std::max(0.0, interval.start - silent.since - probe);
    silent.since = std::max(silent.since, interval.end);
  };
  Silent all{stretch.extent.start};
  std::map<int, Silent> ofAction;
  for (const int at : stretch.intervals) {
    reach(all, data.steps[at]);
    reach(ofAction.try_emplace(data.actionOf(at), Silent{stretch.extent.start}).first->second, data.steps[at]);
  }
  const auto hazardOf = [&](Silent silent) {
    reach(silent, {stretch.extent.end, stretch.extent.end});
    return -std::log(silent.places / (stretch.length() - probe));
  };
  double sum = 0, largest = 0;
  for (const auto& [action, silent] : ofAction) {
    sum += hazardOf(silent);
    largest = std::max(largest, hazardOf(silent));
  }
  return (sum + largest) / 2 - hazardOf(all);
}

/// Cuts out the longest silences, and returns whether it did. All stretches are judged together: cutting just those in
/// which independent bursts happen to coincide would build that luck into the null model.
bool cutAtBreaks(std::vector<Stretch>& stretches, const GriddedTimeline& data) {
  std::vector<Stretch> parts;
  std::optional<double> sharing;
  for (const Stretch& stretch : stretches) {
    const std::vector<double> silences = silencesIn(data, stretch);
    const double least = leastBreak(stretch, silences);
    if (least > 0) sharing = sharing.value_or(0) + sharingOfSilences(data, stretch, least);
    double start = stretch.extent.start;
    for (int at = 0, first = 0; at <= stretch.size(); ++at) {
      const bool isBreak = least > 0 && silences[at] >= least, isLast = at == stretch.size();
      if (!isBreak && !isLast) continue;
      const double next = isLast ? stretch.extent.end : data.steps[stretch.intervals[at]].start;
      const TimeSpan extent{std::exchange(start, next), isBreak ? next - silences[at] : next};
      if (at > first) parts.push_back({stretch.intervals.subspan(first, at - first), extent});
      first = at;
    }
  }
  if (!sharing || *sharing < 0) return false;
  stretches = std::move(parts);
  return true;
}

int halvedBlocksOf(const Session& session, const GriddedTimeline& data, int halfSize, double window) {
  const double windows = session.length() * data.gridOf(session.first).stepTime / window;
  return static_cast<int>(std::min(1.0 * session.size() / halfSize, windows / kLeastHalfBlockWindows) / 2);
}

/// In standard deviations, how much the streams agree on which half of each block is the busier.
double sharedRhythmScore(std::span<const Session> sessions, const GriddedTimeline& data, std::span<const int> streamOf,
                         int halfSize, double window) {
  struct Tally {
    double lead = 0, count = 0;
  };
  double agreement = 0, variance = 0;
  for (const Session& session : sessions) {
    const int blocks = halvedBlocksOf(session, data, halfSize, window);
    const auto halfOf = [&](int at) {
      return static_cast<int>(2 * blocks * (data.steps[at].start - session.extent.start) / session.length());
    };
    for (int at = session.first; blocks > 0 && at < session.last;) {
      std::map<int, Tally> tallies;
      for (const int block = halfOf(at) / 2; at < session.last && halfOf(at) / 2 == block; ++at) {
        if (streamOf[data.actionOf(at)] < 0) continue;
        Tally& tally = tallies[streamOf[data.actionOf(at)]];
        tally.lead += halfOf(at) % 2 == 0 ? 1 : -1;
        ++tally.count;
      }
      double leads = 0, spreads = 0;
      for (const auto& [stream, tally] : tallies) {
        // Regular streams have small leads, whose agreement is their phase and not a change of pace.
        const double spread = std::max(tally.lead * tally.lead, tally.count);
        agreement += leads * tally.lead;
        variance += spreads * spread;
        leads += tally.lead;
        spreads += spread;
      }
    }
  }
  return variance > 0 ? agreement / std::sqrt(variance) : 0;
}

}  // namespace

std::vector<Session> findSessions(const GriddedTimeline& data) {
  std::vector<Session> recordings;
  const std::vector<int>& offsets = data.timeline.offsets;
  for (int recording = 0; recording < data.timeline.recordingCount(); ++recording) {
    const int first = offsets[recording], last = offsets[recording + 1];
    if (first == last) continue;
    // Coding often stops before the video does, so a stated span would let the copies spread where the data could not.
    const auto times = std::span(data.steps).subspan(first, last - first);
    recordings.push_back({first, last, {times[0].start, std::ranges::max(times, {}, &TimeSpan::end).end}});
  }
  return sessionsOf(indicesBelow(data.size()), recordings, data);
}

const Session& sessionOf(int interval, std::span<const Session> sessions) {
  return *std::ranges::upper_bound(sessions, interval, {}, &Session::last);
}

std::vector<Session> sessionsOf(std::span<const int> intervals, std::span<const Session> sessions,
                                const GriddedTimeline& data) {
  std::vector<Stretch> stretches;
  for (std::span<const int> left = intervals; !left.empty(); left = left.subspan(stretches.back().size())) {
    const Session& session = sessionOf(left[0], sessions);
    stretches.push_back({{left.begin(), std::ranges::lower_bound(left, session.last)}, session.extent});
  }
  while (cutAtBreaks(stretches, data)) {
  }
  std::vector<Session> parts;
  parts.reserve(stretches.size());
  for (const Stretch& stretch : stretches) {
    const Session& whole = sessionOf(stretch.intervals[0], sessions);
    const int blocks = static_cast<int>(std::ceil(whole.blocks * stretch.length() / whole.length()));
    parts.push_back({stretch.intervals[0], stretch.intervals.back() + 1, stretch.extent, blocks});
  }
  return parts;
}

Job<> cutIntoBlocks(std::vector<Session>& sessions, const GriddedTimeline& data, std::span<const int> streamOf,
                    double window) {
  for (int halfSize = kLeastHalfBlockSize; 2 * halfSize <= data.size(); halfSize *= 2) {
    co_yield kPreparing;
    if (sharedRhythmScore(sessions, data, streamOf, halfSize, window) < kSharedRhythmScore) continue;
    // The pace also changes within the halves, too little to be seen.
    const int blockSize = std::max(kLeastHalfBlockSize, halfSize / 2);
    for (Session& session : sessions)
      session.blocks = std::max(1, 2 * halvedBlocksOf(session, data, blockSize, window));
    break;
  }
}

}  // namespace tempolearn
