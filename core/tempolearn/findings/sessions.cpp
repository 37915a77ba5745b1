#include "tempolearn/findings/sessions.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace tempolearn {
namespace {

// Shorter bouts are what the tests look for, and not breaks in observing.
constexpr int kLeastMeanSessionSize = 6;
// The halves of a block hold this many intervals on average and span this many windows, or little could move.
constexpr int kLeastHalfBlockSize = 8;
constexpr double kLeastHalfBlockWindows = 6;
// In standard deviations. A weaker shared rhythm shifts no pattern's score by as much as one.
constexpr double kSharedRhythmScore = 2.5;

/// The silence before each interval of the session, which is 0 for the first and where something is going on.
std::vector<double> silencesIn(const GriddedTimeline& data, const Session& session) {
  std::vector<double> silences;
  double busyUntil = data.steps[session.first].start;
  for (int at = session.first; at < session.last; ++at) {
    silences.push_back(std::max(0.0, data.steps[at].start - busyUntil));
    busyUntil = std::max(busyUntil, data.steps[at].end);
  }
  return silences;
}

/// Half of the longest silence, if even that is an outlier: the longest of n random waits is about ln n times their
/// mean. Otherwise 0.
double leastBreak(const Session& session, std::span<const double> silences) {
  const double least = std::ranges::max(silences) / 2;
  double breaks = 0, breakTime = 0, pauses = 0, pauseTime = 0;
  for (const double silence : silences) {
    if (silence == 0) continue;
    ++(silence < least ? pauses : breaks);
    (silence < least ? pauseTime : breakTime) += silence;
  }
  const double meanWait = std::max((session.length() - breakTime) / session.size(), pauseTime / std::max(1.0, pauses));
  const bool isOutlier = least > (std::log(session.size()) + 2) * meanWait;
  return isOutlier && (breaks + 1) * kLeastMeanSessionSize <= session.size() ? least : 0;
}

/// Whether long silences are shared. With Q the chance that a stretch of `probe` steps at a random place is empty, the
/// -ln Q of all actions together is the sum of their own if they are independent, and the largest if they fall silent
/// together. This is above 0 where it is nearer to the largest.
double sharingOfSilences(const GriddedTimeline& data, const Session& session, double probe) {
  struct Silent {
    double since, places = 0;
  };
  const auto reach = [&](Silent& silent, TimeSpan interval) {
    silent.places += std::max(0.0, interval.start - silent.since - probe);
    silent.since = std::max(silent.since, interval.end);
  };
  Silent all{session.extent.start};
  std::map<int, Silent> ofAction;
  for (int at = session.first; at < session.last; ++at) {
    reach(all, data.steps[at]);
    reach(ofAction.try_emplace(data.actionOf(at), Silent{session.extent.start}).first->second, data.steps[at]);
  }
  const auto hazardOf = [&](Silent silent) {
    reach(silent, {session.extent.end, session.extent.end});
    return -std::log(silent.places / (session.length() - probe));
  };
  double sum = 0, largest = 0;
  for (const auto& [action, silent] : ofAction) {
    sum += hazardOf(silent);
    largest = std::max(largest, hazardOf(silent));
  }
  return (sum + largest) / 2 - hazardOf(all);
}

/// Cuts at the longest silences, and returns whether it did. All sessions are judged together: cutting just those in
/// which independent bursts happen to coincide would build that luck into the null model.
bool cutAtBreaks(std::vector<Session>& sessions, const GriddedTimeline& data) {
  std::vector<Session> parts;
  double sharing = 0;
  for (const Session& session : sessions) {
    const std::vector<double> silences = silencesIn(data, session);
    const double least = leastBreak(session, silences);
    parts.push_back(session);
    if (least == 0) continue;
    sharing += sharingOfSilences(data, session, least);
    for (int at = session.first; at < session.last; ++at) {
      const double silence = silences[at - session.first];
      if (silence < least) continue;
      parts.back().last = at;
      parts.back().extent.end = data.steps[at].start - silence;
      parts.push_back({at, session.last, {data.steps[at].start, session.extent.end}});
    }
  }
  if (parts.size() == sessions.size() || sharing < 0) return false;
  sessions = std::move(parts);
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
  std::vector<Session> sessions;
  const std::vector<int>& offsets = data.timeline.offsets;
  for (int recording = 0; recording < data.timeline.recordingCount(); ++recording) {
    if (offsets[recording] == offsets[recording + 1]) continue;
    sessions.push_back({offsets[recording], offsets[recording + 1], data.grids[recording].observed});
  }
  while (cutAtBreaks(sessions, data)) {
  }
  return sessions;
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
