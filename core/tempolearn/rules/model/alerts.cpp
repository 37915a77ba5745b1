#include "tempolearn/rules/model/alerts.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/common/lists.h"
#include "tempolearn/data/sorting.h"
#include "tempolearn/data/time.h"

namespace tempolearn::rules {
namespace {

// How `falseAlarms` is shared out. Every start and end begins a silence, which may be long for any silence or long for
// its place. The rest goes to starts; where intervals last, part of it goes to their ends instead.
constexpr double kShareOfLongSilences = 0.23, kShareOfOddSilences = 0.12;
constexpr double kShareOfInstantStarts = 0.65, kShareOfLastingStarts = 0.25, kShareOfDurations = 0.5;
/// In data that runs like clockwork, the rarest percent is still ordinary. So a start must have had less than this
/// probability, and a length must be this many times the usual.
constexpr double kLikeliestUnexpected = 0.1, kLeastOverrun = 1.25;
constexpr int kStartsInStep = 512;

std::vector<LiveAttribute> outputsOf(const Stream& stream, int interval) {
  const RuleVocabulary& vocabulary = stream.vocabulary();
  std::vector<LiveAttribute> attributes;
  for (const int output : std::span(vocabulary.outputs).subspan(1)) {
    const double value = stream.value(interval, output);
    if (std::isnan(value)) continue;
    attributes.push_back({vocabulary.attributes[output], "", value});
    if (vocabulary.isNumeric(output)) continue;
    const auto name = static_cast<std::size_t>(value), known = vocabulary.names.size();
    attributes.back() = {vocabulary.attributes[output],
                         name < known ? vocabulary.names[name] : stream.newNames()[name - known]};
  }
  return attributes;
}

/// How heavy the tails of some samples may be, as the exponent of a Pareto tail: the logarithm of the furthest that the
/// largest value of any lies beyond its next. Few samples cannot show that it is small.
double heaviestTail(const std::vector<UpperTail>& tails) {
  double heaviest = 0, count = 0;
  for (const UpperTail& tail : tails) {
    if (tail.values.size() < 2) continue;
    heaviest = std::max(heaviest, std::log(tail.values[0] / tail.values[1]));
    ++count;
  }
  return heaviest + 1 / (count + 1);
}

}  // namespace

bool isSameEpisode(const CoreAlert& alert, const CoreAlert& other) {
  return alert.kind == other.kind && alert.since == other.since &&
         (alert.kind == AlertKind::overdue || (alert.action == other.action && alert.attributes == other.attributes));
}

double probabilityOfStart(RulePredictor& predictor, const Stream& stream, const Point& point, int interval) {
  if (!stream.isTarget(interval)) return kMissing;
  const std::vector<int>& outputs = stream.vocabulary().outputs;
  const auto isLike = [&](const double* values) {
    return std::ranges::all_of(outputs, [&](int attribute) {
      const double own = stream.value(interval, attribute), other = *values++;
      return own == other || (std::isnan(own) && std::isnan(other));
    });
  };
  Outcomes outcomes(predictor.known());
  const Forecast& forecast = predictor.lookAhead(stream, point, outcomes).outcomes;
  // Training cannot show that anything is rarer than about once in all its points.
  double probability = 0.5 / (predictor.model().overall.total + 1.0);
  for (int outcome = 0; outcome < outcomes.size(); ++outcome) {
    const Interner::Key key = outcomes.key(outcome);
    std::size_t at = 0;
    while (at < key.size() && !isLike(&key[at])) at += outputs.size();
    if (at < key.size()) probability += forecast.probability(outcome);
  }
  return probability;
}

double startScore(double byRules, const StartCounts& counts) {
  // The rules know more of the context, but they are few and pass over rare successions. So they only add to a doubt.
  const double probability =
      byRules < counts.probability ? std::sqrt(byRules * counts.probability) : counts.probability;
  return probability < kLikeliestUnexpected ? (1 + counts.commonness) / probability : 1;
}

AlertFinder::AlertFinder(RulePredictor& predictor, const AlertOptions& options)
    : predictor_(predictor),
      model_(predictor.model().alerts),
      falseAlarms_(options.falseAlarms),
      silenceExponent_(heaviestTail(model_.silences)) {
  validate(options);
}

CoreAlert AlertFinder::judgeStart(const WatchedRecording& watched, const Point& point, int interval) const {
  const Dataset& dataset = watched.dataset;
  const auto actionOf = [&](int at) -> const std::string& {
    return dataset.actions[dataset.action[watched.stream.source(at)]];
  };
  CoreAlert alert{.time = point.time, .action = actionOf(interval), .since = point.time};
  const int opening = static_cast<int>(model_.actions.size());
  const Trigram start = trigramAt(watched.stream, point, interval, opening,
                                  [&](int at) { return indexIn(model_.actions, actionOf(at)); });
  if (start.action < 0) return alert;

  const StartCounts counts = model_.countsOf(start);
  // What follows an unknown action is part of that episode, and one recording does not show how others begin.
  if (counts.afterOne.total <= (start.previous == opening ? 1 : 0)) return {.time = kInfinity};
  alert.probability = probabilityOfStart(predictor_, watched.stream, point, interval);
  const double share = std::lerp(kShareOfInstantStarts, kShareOfLastingStarts, model_.lastingShare);
  const double limit = std::max(1.0, model_.startScores.passedBy(share * falseAlarms_));
  if (startScore(alert.probability, counts) <= limit) return {.time = kInfinity};

  const auto rarity = [](Succession seen) { return (seen.total + 1.0) / (seen.count + 1.0); };
  const bool needsTwo = rarity(counts.afterTwo) > 2 * rarity(counts.afterOne);
  const Succession succession = needsTwo ? counts.afterTwo : counts.afterOne;
  alert.count = succession.count;
  alert.total = succession.total;
  for (int at = point.known - (needsTwo ? 2 : 1); at < point.known; ++at)
    alert.before.push_back(at < point.first ? "" : actionOf(at));
  if (!std::isnan(alert.probability)) alert.attributes = outputsOf(watched.stream, interval);
  return alert;
}

double AlertFinder::durationLimit(int action) const {
  if (action < 0 || !(model_.longDurations[action] > 0)) return kInfinity;
  const double multiple = model_.durationScores.passedBy(kShareOfDurations * falseAlarms_);
  return model_.longDurations[action] * std::max(kLeastOverrun, multiple);
}

CoreAlert AlertFinder::judgeDuration(const std::string& action, double start, double end) const {
  const int number = indexIn(model_.actions, action);
  const double due = start + durationLimit(number);
  if (!(due < end)) return {.time = kInfinity};
  return {.kind = AlertKind::tooLong,
          .time = snapTime(due),
          .action = action,
          .since = start,
          .low = model_.lowDurations[number],
          .high = model_.highDurations[number]};
}

// The probability of a silence in its place is (those as long there + their share anywhere) / (those there + 1).
double AlertFinder::silenceLimit(int kind) const {
  const UpperTail& all = model_.allSilences;
  const double longForAny = all.passedBy(kShareOfLongSilences * falseAlarms_);
  if (kind < 0 || model_.silences[kind].count == 0) return std::max(longForAny, kLeastOverrun * all.passedBy(0.1));
  const UpperTail& own = model_.silences[kind];
  const double rank = (own.count + 1) / model_.silenceScores.passedBy(kShareOfOddSilences * falseAlarms_);
  // In a steady routine no place has a long tail, so a silence by day need not outlast the nights.
  const double extrapolated = own.atRank(1) * std::pow(rank, -silenceExponent_);
  const double longHere =
      rank >= 1 ? own.atRank(rank) : std::max(own.atRank(1), std::min(all.passedBy(rank), extrapolated));
  return std::max(std::min(longForAny, longHere), kLeastOverrun * own.atRank(std::max(1.0, 0.1 * own.count)));
}

CoreAlert AlertFinder::judgeSilence(const Moment& moment, double next, bool mayBeOver) const {
  const int kind = moment.kindAmong(model_.actions);
  const double limit = silenceLimit(kind);
  if (!(moment.time + limit < next) || moment.action->empty()) return {.time = kInfinity};
  // An action that usually fills its silence, as sleep does, has its own alert for going on too long.
  const bool fillsSilence = moment.isStart && kind >= 0 && limit < 2 * model_.highDurations[kind / 2];
  if (fillsSilence && durationLimit(kind / 2) < 2 * limit) return {.time = kInfinity};
  // Where recordings often end, a silence means nothing until another event shows that this one had not.
  const bool isOver = kind >= 0 && model_.endShares[kind] > (mayBeOver ? falseAlarms_ / 2 : 0.5);
  const UpperTail& usual = model_.silencesAfter(kind);
  return {.kind = AlertKind::overdue,
          .time = isOver ? next : snapTime(moment.time + limit),
          .action = *moment.action,
          .since = moment.time,
          .high = usual.atRank(std::max(1.0, 0.1 * usual.count)),
          .isAfterStart = moment.isStart,
          .isOver = isOver};
}

Job<double> AlertFinder::find(WatchedRecording watched, double from, double to, std::vector<CoreAlert>& alerts) const {
  const Dataset& dataset = watched.dataset;
  const std::string& name = dataset.recordings[watched.recording];
  double next = kInfinity;
  std::size_t firstOfMoment = 0;
  const auto offer = [&](CoreAlert alert) {
    const bool isByClock = alert.kind != AlertKind::unexpected && !alert.isOver;
    if (alert.time > to || (alert.time == to && isByClock)) {
      next = std::min(next, alert.time);
    } else if (alert.time >= from) {
      // Equal intervals that start together raise one alert.
      for (std::size_t at = alerts.size(); at > firstOfMoment; --at) {
        if (isSameEpisode(alert, alerts[at - 1])) return;
      }
      alert.recording = name;
      alerts.push_back(std::move(alert));
    }
  };

  const std::vector<Moment> moments = momentsOf(dataset, watched.recording, watched.strayEnds);
  const int first = dataset.offsets[watched.recording], last = dataset.offsets[watched.recording + 1];
  Point point{.first = first};
  for (int at = 0, interval = first; at < moments.size(); point.now = moments[at++].time) {
    point.time = moments[at].time;
    point.known = interval;
    firstOfMoment = alerts.size();
    const double following = at + 1 < moments.size() ? moments[at + 1].time : kInfinity;
    for (; interval < last && dataset.start[interval] == point.time; ++interval) {
      if (interval % kStartsInStep == kStartsInStep - 1)
        co_yield Progress{"checking", 1.0 * interval / dataset.intervalCount()};
      if (point.time > to) {
        next = std::min(next, point.time);
      } else if (point.time >= from) {
        offer(judgeStart(watched, point, interval));
      }
      if (dataset.end[interval] <= std::max(from, point.time)) continue;
      offer(judgeDuration(dataset.actions[dataset.action[interval]], point.time, dataset.end[interval]));
    }
    if (following >= from) offer(judgeSilence(moments[at], following, !name.empty()));
  }
  co_return next;
}

void requireAlerts(const AlertModel& model) {
  if (!model.actions.empty()) return;
  fail(ErrorCode::invalidModel,
       "This model was saved by version 0.1.0, which learnt no alerts or chances. Learn it again.");
}

std::vector<CoreAlert> inOrderOfTime(std::vector<CoreAlert> alerts) {
  sortBy(alerts, &CoreAlert::time);
  return alerts;
}

Job<std::vector<CoreAlert>> findAlerts(RulePredictor& predictor, const Dataset& dataset, const AlertOptions& options) {
  requireAlerts(predictor.model().alerts);
  const AlertFinder finder(predictor, options);
  const Stream stream(dataset, predictor.model().vocabulary);
  const std::vector<double> ends = watchedUntil(dataset);
  std::vector<CoreAlert> alerts;
  for (int recording = 0; recording < dataset.recordingCount(); ++recording) {
    co_await finder.find({dataset, stream, recording}, -kInfinity, ends[recording], alerts);
  }
  co_return inOrderOfTime(std::move(alerts));
}

}  // namespace tempolearn::rules
