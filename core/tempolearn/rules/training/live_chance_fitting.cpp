#include "tempolearn/rules/training/live_chance_fitting.h"

#include <algorithm>
#include <map>

#include "tempolearn/common/order.h"
#include "tempolearn/common/random.h"
#include "tempolearn/data/time.h"
#include "tempolearn/numerics/readable_number.h"
#include "tempolearn/rules/model/alert_moments.h"

namespace tempolearn::rules {
namespace {

/// The table of pairs grows with the square of this.
constexpr std::size_t kMostCommonActions = 24;
/// A share from this many starts has a standard error of at most 0.025.
constexpr std::size_t kMostStartsFollowed = 400;

/// All lists of starts are of intervals in the data set, in rising order.
std::vector<int> someOf(std::vector<int> starts) {
  if (starts.size() <= kMostStartsFollowed) return starts;
  Random(0).shuffle(starts);
  starts.resize(kMostStartsFollowed);
  return starts;
}

std::vector<double> followUpOf(const Dataset& training, std::span<const int> earlier, std::span<const int> later) {
  std::vector<double> times;
  double cutOff = 0;
  for (const int from : earlier) {
    const auto isNoLater = [&](int other) {
      return std::pair(training.recording[other], training.start[other]) <=
             std::pair(training.recording[from], training.start[from]);
    };
    const auto next = std::ranges::partition_point(later, isNoLater);
    if (next != later.end() && training.recording[*next] == training.recording[from]) {
      times.push_back(snapTime(training.start[*next] - training.start[from]));
    } else if (training.recordingCount() == 1) {
      // A lone stream does not end; the data does.
      ++cutOff;
    }
  }
  if (times.empty()) return {};
  std::ranges::sort(times);
  const auto count = static_cast<double>(times.size());
  std::vector<double> followUp = {roundToDigits(count / (static_cast<double>(earlier.size()) - cutOff), 2)};
  for (const double level : kFollowUpLevels) {
    followUp.push_back(roundToDigits(times[static_cast<std::size_t>(std::min(level * count, count - 1))], 3));
  }
  return followUp;
}

/// Tallies, for each kind of start and end, which target was the next to start.
void fitNextTargets(const Dataset& training, std::span<const int> targets, ChanceModel& model) {
  struct Tally {
    double followed = 0, last = 0;
    std::map<int, double> indirect;
  };
  std::vector<Tally> tallies(2 * training.actions.size());
  auto next = targets.begin();
  for (int recording = 0; recording < training.recordingCount(); ++recording) {
    const auto hasNext = [&] { return next != targets.end() && training.recording[*next] == recording; };
    const std::vector<Moment> moments = momentsOf(training, recording);
    for (std::size_t at = 0; at < moments.size(); ++at) {
      while (hasNext() && training.start[*next] <= moments[at].time) ++next;
      Tally& tally = tallies[moments[at].kindAmong(training.actions)];
      if (hasNext()) {
        ++tally.followed;
        if (moments[at + 1].time < training.start[*next]) ++tally.indirect[training.action[*next]];
      } else if (training.recordingCount() > 1) {
        ++tally.last;
      }
    }
  }
  for (const auto& [followed, last, indirect] : tallies) {
    model.lastShares.push_back(roundToDigits(last / std::max(last + followed, 1.0), 3));
    std::vector<double>& shares = model.indirectShares.emplace_back();
    for (const auto& [action, count] : indirect)
      shares.insert(shares.end(), {1.0 * action, roundToDigits(count / followed, 2)});
  }
}

}  // namespace

ChanceModel fitChances(const Dataset& training, const Stream& stream) {
  std::vector<int> targets;
  for (int at = 0; at < stream.size(); ++at) {
    if (stream.isTarget(at)) targets.push_back(stream.source(at));
  }
  std::vector<std::vector<int>> startsOf(training.actions.size());
  std::vector<double> counts(startsOf.size());
  for (const int at : targets) {
    startsOf[training.action[at]].push_back(at);
    ++counts[training.action[at]];
  }
  ChanceModel model{.common = largestFirst(counts, kMostCommonActions)};
  fitNextTargets(training, targets, model);
  std::erase_if(model.common, [&](int action) { return startsOf[action].empty(); });
  std::ranges::sort(model.common);

  const std::vector<int> anyStarts = someOf(targets);
  for (const std::vector<int>& starts : startsOf) model.followUps.push_back(followUpOf(training, anyStarts, starts));
  for (const int earlier : model.common) {
    const std::vector<int> starts = someOf(startsOf[earlier]);
    for (const int later : model.common) {
      model.followUps.push_back(later == earlier ? std::vector<double>()
                                                 : followUpOf(training, starts, startsOf[later]));
    }
  }
  return model;
}

}  // namespace tempolearn::rules
