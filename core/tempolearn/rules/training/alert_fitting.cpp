#include "tempolearn/rules/training/alert_fitting.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "tempolearn/common/random.h"
#include "tempolearn/data/time.h"
#include "tempolearn/numerics/readable_number.h"
#include "tempolearn/rules/model/alerts.h"

namespace tempolearn::rules {
namespace {

/// This share of an action's durations may be faults, such as a door left open, without moving its long duration.
constexpr double kShareOfOutliers = 0.03;
constexpr std::size_t kFewestDurations = 3;
/// Below this many, the longest duration is needed, and cannot be set aside as an outlier.
constexpr std::size_t kFewestWithOutlier = 8;
/// Enough to place the default threshold to within about a quarter of its share.
constexpr double kMostScoredStarts = 3000;

/// Never less than the value, so that what ties with it in new data does not pass it.
double roundedUp(double value) {
  const double rounded = roundToDigits(value, 3);
  return rounded >= value ? rounded : roundToDigits(rounded + std::pow(10, std::floor(std::log10(value)) - 2), 3);
}

void sortDownwards(std::vector<double>& values) {
  std::ranges::sort(values, std::greater());
}

UpperTail upperTailOf(std::vector<double> sample) {
  sortDownwards(sample);
  UpperTail tail{static_cast<int>(sample.size())};
  for (int index = 0, rank = 0; rank < tail.count; ++index) {
    rank = std::min(static_cast<int>(tailRank(index)), tail.count);
    tail.values.push_back(roundedUp(sample[rank - 1]));
  }
  return tail;
}

/// The place of the long duration among this many, from the longest.
std::size_t placeOfLong(std::size_t count) {
  const auto outliers = static_cast<std::size_t>(kShareOfOutliers * static_cast<double>(count));
  return std::max<std::size_t>(outliers, count >= kFewestWithOutlier ? 1 : 0);
}

void fitDurations(const Dataset& training, AlertModel& model) {
  std::vector<std::vector<double>> durationsOf(model.actions.size());
  for (int at = 0; at < training.intervalCount(); ++at) {
    durationsOf[training.action[at]].push_back(snapTime(training.end[at] - training.start[at]));
  }
  std::vector<double> scores;
  for (std::size_t action = 0; action < durationsOf.size(); ++action) {
    std::vector<double>& durations = durationsOf[action];
    const std::size_t count = durations.size();
    if (count < kFewestDurations) continue;
    sortDownwards(durations);
    ActionProfile& profile = model.profiles[action];
    profile.highDuration = durations[count / 10];
    profile.lowDuration = durations[count - 1 - count / 10];
    profile.longDuration = durations[placeOfLong(count)];
    const std::size_t place = placeOfLong(count - 1);
    for (std::size_t at = 0; at < count && profile.longDuration > 0; ++at) {
      const double ofOthers = durations[at <= place ? place + 1 : place];
      if (ofOthers > 0) scores.push_back(std::max(durations[at] / ofOthers, 1.0));
    }
  }
  model.durationScores = upperTailOf(std::move(scores));
}

/// How many of some falling values are at least this one.
double countFrom(const std::vector<double>& falling, double value) {
  return static_cast<double>(std::ranges::upper_bound(falling, value, std::greater()) - falling.begin());
}

void fitSilences(const Dataset& training, AlertModel& model) {
  std::vector<std::vector<double>> silencesAfter(2 * model.actions.size());
  std::vector<double> all, ends(silencesAfter.size());
  for (int recording = 0; recording < training.recordingCount(); ++recording) {
    const std::vector<Moment> moments = momentsOf(training, recording);
    for (std::size_t at = 0; at < moments.size(); ++at) {
      const int kind = moments[at].kindAmong(model.actions);
      if (at + 1 < moments.size()) {
        all.push_back(moments[at + 1].time - moments[at].time);
        silencesAfter[kind].push_back(all.back());
      } else if (moments[at].time < model.trainingTime) {
        // The recording that runs to the end of the data was cut off there, and did not end.
        ++ends[kind];
      }
    }
  }
  sortDownwards(all);
  std::vector<double> scores;
  for (std::size_t kind = 0; kind < silencesAfter.size(); ++kind) {
    std::vector<double>& silences = silencesAfter[kind];
    sortDownwards(silences);
    const auto count = static_cast<double>(silences.size());
    for (const double silence : silences) {
      const double shareAnywhere = (countFrom(all, silence) - 0.5) / static_cast<double>(all.size());
      scores.push_back(count / (countFrom(silences, silence) - 1 + shareAnywhere));
    }
    model.endShares.push_back(roundToDigits(ends[kind] / std::max(ends[kind] + count, 1.0), 3));
    model.silences.push_back(upperTailOf(std::move(silences)));
  }
  model.allSilences = upperTailOf(std::move(all));
  model.silenceScores = upperTailOf(std::move(scores));
}

/// For each interval of the stream, the profile of the action that started before it.
std::vector<int> previousActions(const Dataset& training, const Stream& stream) {
  std::vector<int> previous(stream.size());
  for (int at = 0; at < stream.size(); ++at) {
    if (at == training.offsets[training.recording[at]]) {
      previous[at] = static_cast<int>(training.actions.size());
    } else {
      previous[at] =
          stream.start(at) == stream.start(at - 1) ? previous[at - 1] : training.action[stream.source(at - 1)];
    }
  }
  return previous;
}

void fitSuccessions(const Dataset& training, const Stream& stream, std::span<const int> previous, AlertModel& model) {
  std::map<std::pair<int, int>, int> counts;
  for (int at = 0; at < stream.size(); ++at) {
    const int action = training.action[stream.source(at)];
    ++counts[{previous[at], action}];
    ++model.profiles[action].count;
  }
  model.profiles.back().count = stream.size();
  // A data set may name actions that it has no interval of.
  for (ActionProfile& profile : model.profiles) profile.count = std::max(profile.count, 1);
  for (const auto& [pair, count] : counts) {
    model.profiles[pair.first].followers.push_back(pair.second);
    model.profiles[pair.first].followerCounts.push_back(count);
  }
}

}  // namespace

Job<AlertModel> fitAlerts(const CoreRuleModel& trial, const Dataset& training, const Examples& all, BitSpan heldOut) {
  AlertModel model{.actions = training.actions, .trainingTime = std::ranges::max(training.end)};
  model.profiles.resize(model.actions.size() + 1);
  const Stream& stream = *all.stream;
  const std::vector<int> previous = previousActions(training, stream);
  fitSuccessions(training, stream, previous, model);
  co_yield Progress{"setting alerts", 0.1};
  fitDurations(training, model);
  co_yield Progress{"setting alerts", 0.2};
  fitSilences(training, model);

  // A start that is not a target is held out with the point before it.
  std::vector<std::pair<int, int>> held;
  for (int interval = 0, point = 0; interval < stream.size(); ++interval) {
    while (point + 1 < all.size() && all.points[point + 1].known <= interval) ++point;
    if (has(heldOut, point)) held.emplace_back(interval, point);
  }
  RulePredictor predictor(trial);
  Random random(0);
  std::vector<double> scores;
  for (const auto& [interval, point] : held) {
    if (!random.chance(kMostScoredStarts / static_cast<double>(held.size()))) continue;
    if (scores.size() % 256 == 0) co_yield Progress{"setting alerts", 0.3 + 0.7 * interval / stream.size()};
    const Succession succession = model.succession(previous[interval], training.action[stream.source(interval)], 1);
    scores.push_back(startScore(probabilityOfStart(predictor, stream, all.points[point], interval), succession));
  }
  model.startScores = upperTailOf(std::move(scores));
  co_return model;
}

}  // namespace tempolearn::rules
