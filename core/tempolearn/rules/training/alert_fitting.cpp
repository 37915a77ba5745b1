#include "tempolearn/rules/training/alert_fitting.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "tempolearn/common/random.h"
#include "tempolearn/data/time.h"
#include "tempolearn/numerics/readable_number.h"
#include "tempolearn/rules/model/alerts.h"

namespace tempolearn::rules {
namespace {

/// This share of an action's durations may be faults, such as a door left open, without moving its long duration.
constexpr double kShareOfOutliers = 0.03;
/// A pair of actions that is rarer says little about what follows it, and is not worth its room in the model.
constexpr int kFewestAfterTwo = 8;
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
  model.lowDurations = model.highDurations = model.longDurations = std::vector<double>(model.actions.size());
  std::vector<double> scores;
  for (std::size_t action = 0; action < durationsOf.size(); ++action) {
    std::vector<double>& durations = durationsOf[action];
    const std::size_t count = durations.size();
    if (count < kFewestDurations) continue;
    sortDownwards(durations);
    model.highDurations[action] = durations[count / 10];
    model.lowDurations[action] = durations[count - 1 - count / 10];
    model.longDurations[action] = durations[placeOfLong(count)];
    const std::size_t place = placeOfLong(count - 1);
    for (std::size_t at = 0; at < count && model.longDurations[action] > 0; ++at) {
      const double ofOthers = durations[at <= place ? place + 1 : place];
      if (ofOthers > 0) scores.push_back(std::max(durations[at] / ofOthers, 1.0));
    }
  }
  model.lastingShare = roundToDigits(static_cast<double>(scores.size()) / training.intervalCount(), 2);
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

std::vector<Trigram> trigramsOf(const Dataset& training, const Stream& stream) {
  std::vector<Trigram> trigrams;
  Point point;
  for (int at = 0; at < stream.size(); ++at) {
    point.first = training.offsets[training.recording[at]];
    if (at == point.first || stream.start(at) > stream.start(at - 1)) point.known = at;
    trigrams.push_back(trigramAt(stream, point, at, static_cast<int>(training.actions.size()),
                                 [&](int other) { return training.action[stream.source(other)]; }));
  }
  return trigrams;
}

/// For each context, how often each action followed it. Every action of one moment is a context for the next.
std::map<double, std::map<int, int>> countFollowers(const Dataset& training, const Stream& stream,
                                                    std::span<const Trigram> trigrams, int length,
                                                    const AlertModel& model) {
  std::map<double, std::map<int, int>> counts;
  std::set<int> before, now;
  for (int first = 0, at = 0; first < stream.size(); first = at, before = std::exchange(now, {})) {
    const int recording = training.recording[first];
    for (; at < training.offsets[recording + 1] && stream.start(at) == stream.start(first); ++at)
      now.insert(trigrams[at].action);
    if (length != 1 || first == training.offsets[recording]) before = {trigrams[first].previous};
    for (const int previous : before) {
      const double context = model.contextOf({trigrams[first].earlier, previous}, length);
      if (context < 0) continue;
      for (const int action : now) ++counts[context][action];
      if (now.size() > 1) counts[context][model.surplus()] += static_cast<int>(now.size()) - 1;
    }
  }
  return counts;
}

void fitSuccessions(const Dataset& training, const Stream& stream, std::span<const Trigram> trigrams,
                    AlertModel& model) {
  for (int length = 0; length <= 2; ++length) {
    for (const auto& [context, countOf] : countFollowers(training, stream, trigrams, length, model)) {
      std::vector<int> followers;
      for (const auto& [action, count] : countOf) followers.insert(followers.end(), {action, count});
      if (length == 2 && model.timesFollowed(followers) < kFewestAfterTwo) continue;
      model.contexts.push_back(context);
      model.followers.push_back(std::move(followers));
    }
  }
}

}  // namespace

Job<AlertModel> fitAlerts(const CoreRuleModel& trial, const Dataset& training, const Examples& all, BitSpan heldOut) {
  AlertModel model{.actions = training.actions, .trainingTime = std::ranges::max(training.end)};
  const Stream& stream = *all.stream;
  const std::vector<Trigram> trigrams = trigramsOf(training, stream);
  fitSuccessions(training, stream, trigrams, model);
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
    const StartCounts counts = model.countsOf(trigrams[interval], 1);
    scores.push_back(startScore(probabilityOfStart(predictor, stream, all.points[point], interval), counts));
  }
  model.startScores = upperTailOf(std::move(scores));
  co_return model;
}

}  // namespace tempolearn::rules
