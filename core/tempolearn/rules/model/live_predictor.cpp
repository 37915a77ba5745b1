#include "tempolearn/rules/model/live_predictor.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/common/lists.h"
#include "tempolearn/data/time.h"

namespace tempolearn::rules {
namespace {

/// Later than any event, and earlier than kUnended.
constexpr double kAfterEverything = 1e300;
/// An interval whose end never comes is dropped once this many later ones are open.
constexpr int kMostOpen = 128;
constexpr std::size_t kMostRaised = 256, kMostWaiting = 10'000;
/// A recording counts as idle after this many times the longest silence in training.
constexpr double kSilencesUntilIdle = 2;

double elapsedAt(const Point& point) {
  return point.time == kAfterEverything ? 0 : snapTime(point.time - point.now);
}

/// For each action, the probability that it is the next to start. Of several that start together, one stands for all:
/// the one asked about, if it is among them.
std::vector<double> nextActions(const CoreRuleModel& model, const Outcomes& outcomes, const Forecast& forecast,
                                int asked) {
  const std::vector<std::string>& actions = model.alerts.actions;
  const std::vector<std::string>& names = model.vocabulary.names;
  const int askedName = indexIn(names, actions[asked]);
  std::vector<double> next(actions.size());
  double total = 0;
  for (int outcome = 0; outcome < outcomes.size(); ++outcome) {
    const Interner::Key key = outcomes.key(outcome);
    if (key.empty() || !(key[0] < static_cast<double>(names.size()))) continue;
    int first = indexIn(actions, names[static_cast<int>(key[0])]);
    for (std::size_t at = 0; at < key.size(); at += model.vocabulary.outputs.size()) {
      if (key[at] == askedName) first = asked;
    }
    total += forecast.probability(outcome);
    if (first >= 0) next[first] += forecast.probability(outcome);
  }
  for (double& probability : next) probability = total > 0 ? probability / total : 0;
  return next;
}

}  // namespace

LivePredictor::Reading::Reading(const RecordingHistory& history, const RuleVocabulary& vocabulary)
    : history(history), dataset(history.toDataset(kUnended)), stream(dataset, vocabulary) {}

LivePredictor::LivePredictor(RulePredictor& predictor, const LivePredictorOptions& options,
                             std::optional<CoreLiveState> state)
    : predictor_(predictor),
      model_(predictor.model()),
      finder_(predictor, options.alerts),
      history_({.knownActions = model_.alerts.actions.empty() ? model_.vocabulary.names : model_.alerts.actions,
                .dates = model_.vocabulary.dates,
                .trainingTime = model_.alerts.trainingTime,
                .forgetAfter = kSilencesUntilIdle * model_.alerts.allSilences.atRank(1),
                .needed = [this](const RecordingHistory& history, double time) { return needed(history, time); },
                .onForget = [this](const RecordingHistory& history) { forget(history); }},
               options.history, state ? std::move(state->history) : LiveHistoryState{}) {
  if (!state) return;
  waiting_ = std::move(state->waiting);
  for (AlertProgress& saved : state->progress) {
    requireState(history_.has(saved.recording) && !progress_.contains(saved.recording) && !std::isnan(saved.due),
                 "its alerts do not fit its recordings");
    AlertProgress& progress = progress_[saved.recording];
    progress = std::move(saved);
    schedule(progress, progress.due);
  }
}

CoreLiveState LivePredictor::state() const {
  CoreLiveState state{history_.state(), {}, waiting_};
  for (const auto& [recording, progress] : progress_) state.progress.push_back(progress);
  return state;
}

bool LivePredictor::feed(const LiveEvent& event) {
  if (event.type == LiveEventType::finish) {
    // Whatever silence follows, the recording is known to be over.
    const RecordingHistory& history = history_.of(event.recording);
    check(history, history.latest);
    if (const auto found = progress_.find(event.recording); found != progress_.end())
      schedule(found->second, kInfinity);
    return history_.feed(event).isKnown;
  }
  const LiveReceipt receipt = history_.feed(event);
  reading_.reset();
  if (receipt.isNew && !model_.alerts.actions.empty()) {
    AlertProgress& progress = progress_[event.recording];
    progress.recording = event.recording;
    schedule(progress, std::min(progress.due, snapTime(event.interval.start)));
  }
  return receipt.isKnown;
}

const LivePredictor::Reading& LivePredictor::read(const RecordingHistory& history) {
  if (!reading_ || &reading_->history != &history) reading_ = std::make_unique<Reading>(history, model_.vocabulary);
  return *reading_;
}

Point LivePredictor::pointAt(const Reading& reading, std::optional<double> time) const {
  Point point = reading.stream.pointAt(time ? history_.checkedTime(*time) : kAfterEverything);
  reading.history.requireWholeAt(point.time);
  point.now = std::fmax(point.now, reading.history.strayEndBefore(point.time));
  return point;
}

LiveExpectation LivePredictor::predict(std::optional<double> time, const std::string& recording) {
  const Reading& reading = read(history_.of(recording));
  const Point point = pointAt(reading, time);
  LiveExpectation result{predictor_.expectAt(reading.stream, point, RulePredictOptions().top)};
  for (int& interval : result.expectation.bindings) {
    if (interval == kNone) continue;
    result.intervals.push_back(reading.history.intervals[reading.dataset.row[interval]]);
    if (result.intervals.back().end >= point.time) result.intervals.back().end = kInfinity;
    interval = static_cast<int>(result.intervals.size()) - 1;
  }
  Outcomes outcomes(predictor_.known());
  const Wait wait = predictor_.lookAhead(reading.stream, point, outcomes).liveWait;
  if (!wait.isKnown()) return result;
  result.expectation.waitRules = predictor_.liveWaitRules();
  const RemainingWait remaining(wait, elapsedAt(point), model_.alerts.silencesAfter(latestKind(reading, point)));
  CoreForecasts& forecasts = result.expectation.forecasts;
  forecasts.waits = {remaining.quantile(0.5), remaining.quantile(0.1), remaining.quantile(0.9)};
  std::ranges::fill(forecasts.delays, forecasts.waits[0]);
  return result;
}

double LivePredictor::chance(const std::string& action, double within, std::optional<double> time,
                             const std::string& recording) {
  requireAlerts(model_.alerts);
  const std::vector<std::string>& actions = model_.alerts.actions;
  const RuleVocabulary& vocabulary = model_.vocabulary;
  const int asked = indexIn(actions, action);
  if (asked < 0 || (!vocabulary.targets.empty() && indexOf(vocabulary.targets, action) == kNone)) {
    fail(ErrorCode::invalidData, "The model does not predict \"", action, "\". Ask about one of its targets.");
  }
  if (!(within >= 0)) fail(ErrorCode::invalidData, "The time to look ahead is ", within, "; it must be at least 0.");
  const Reading& reading = read(history_.of(recording));
  const Point point = pointAt(reading, time);
  Outcomes outcomes(predictor_.known());
  const Outlook outlook = predictor_.lookAhead(reading.stream, point, outcomes);
  if (!outlook.liveWait.isKnown()) return model_.chances.followsWithin(kNone, asked, within);

  const std::vector<double> next = nextActions(model_, outcomes, outlook.outcomes, asked);
  const int kind = latestKind(reading, point);
  const RemainingWait remaining(outlook.liveWait, elapsedAt(point), model_.alerts.silencesAfter(kind));
  return chanceOf(model_.chances, asked, std::min(within, kAfterEverything), remaining, next, kind);
}

int LivePredictor::latestKind(const Reading& reading, const Point& point) const {
  int kind = kNone;
  for (const Moment& moment : momentsOf(reading.dataset, 0, reading.history.strayEnds)) {
    if (moment.time == point.now) kind = moment.kindAmong(model_.alerts.actions);
  }
  return kind;
}

void LivePredictor::schedule(AlertProgress& progress, double due) {
  agenda_.erase({progress.due, progress.recording});
  progress.due = due;
  if (due < kInfinity) agenda_.emplace(due, progress.recording);
}

void LivePredictor::check(const RecordingHistory& history, double until) {
  const auto found = progress_.find(history.recording);
  if (found == progress_.end() || found->second.due > until) return;
  AlertProgress& progress = found->second;
  const Reading& reading = read(history);
  std::vector<CoreAlert> alerts;
  const double from = std::max(progress.due, history.wholeFrom);
  schedule(progress,
           finder_.find({reading.dataset, reading.stream, 0, history.strayEnds}, from, until, alerts).result());
  for (const CoreAlert& alert : alerts) {
    const auto isSame = [&](const CoreAlert& other) { return isSameEpisode(alert, other); };
    if (std::ranges::any_of(progress.raised, isSame)) continue;
    if (progress.raised.size() >= kMostRaised) progress.raised.erase(progress.raised.begin());
    if (waiting_.size() >= kMostWaiting) waiting_.erase(waiting_.begin(), waiting_.begin() + kMostWaiting / 10);
    progress.raised.push_back(alert);
    waiting_.push_back(alert);
  }
}

std::vector<CoreAlert> LivePredictor::alerts(std::optional<double> time, const std::optional<std::string>& recording) {
  requireAlerts(model_.alerts);
  const double latest = recording ? history_.of(*recording).latest : history_.clock();
  const double until = time ? history_.checkedTime(*time) : latest;
  std::vector<std::string> due;
  if (recording) due.push_back(*recording);
  for (auto entry = agenda_.begin(); !recording && entry != agenda_.end() && entry->first <= until; ++entry) {
    due.push_back(entry->second);
  }
  for (const std::string& name : due) {
    if (history_.has(name)) check(history_.of(name), until);
  }
  std::vector<CoreAlert> given;
  std::erase_if(waiting_, [&](const CoreAlert& alert) {
    const bool isAskedFor = (!time || alert.time <= until) && (!recording || alert.recording == *recording);
    if (isAskedFor) given.push_back(alert);
    return isAskedFor;
  });
  return inOrderOfTime(std::move(given));
}

// What is about to be dropped is checked first, so that no alert is lost however seldom they are asked for.
std::vector<int> LivePredictor::needed(const RecordingHistory& history, double time) {
  reading_.reset();
  check(history, time);
  const Dataset& dataset = read(history).dataset;
  std::vector<int> kept = predictor_.needed(dataset, time);
  for (int at = dataset.intervalCount() - 1, open = 0; at >= 0; --at) {
    if (dataset.end[at] >= time && ++open <= kMostOpen + LiveHistory::kRecentIntervals) kept.push_back(at);
  }
  for (int& interval : kept) interval = dataset.row[interval];
  if (const auto found = progress_.find(history.recording); found != progress_.end()) {
    std::erase_if(found->second.raised, [&](const CoreAlert& alert) { return alert.time < time; });
  }
  return kept;
}

void LivePredictor::forget(const RecordingHistory& history) {
  check(history, history_.clock());
  reading_.reset();
  if (const auto found = progress_.find(history.recording); found != progress_.end()) {
    schedule(found->second, kInfinity);
    progress_.erase(found);
  }
}

}  // namespace tempolearn::rules
