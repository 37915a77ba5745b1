// Finds what is out of the ordinary in a recording. Each alert depends only on what had happened by its time, and the
// live predictor calls the same code as a whole file does, so the two agree.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "tempolearn/rules/model/alert_moments.h"
#include "tempolearn/rules/model/predictor.h"

namespace tempolearn::rules {

struct AlertOptions {
  double falseAlarms = 0.01;

  OptionTable table() {
    return {{"falseAlarms", &falseAlarms, "The share of the events of ordinary data that may raise an alert.",
             Range::between(0, 1)}};
  }
};

TEMPOLEARN_ENUM(AlertKind, unexpected, tooLong, overdue)

/// An alert, with the facts for its sentence.
struct CoreAlert {
  AlertKind kind = AlertKind::unexpected;
  double time = 0;
  /// The action is the one that came, that goes on, or that was the last to start or end.
  std::string recording, action;
  /// For `unexpected`: the starts before it that made it rare, in order, with an empty name for the beginning; the
  /// Succession after those, whose total is 0 for an unknown action; and the probability that the rules gave, or NaN.
  std::vector<std::string> before;
  int count = 0, total = 0;
  double probability = kMissing;
  /// Those of its attributes that the rules predict.
  std::vector<LiveAttribute> attributes;
  /// When the interval or the silence began, and the middle 80% of such lengths.
  double since = 0, low = 0, high = 0;
  /// For `overdue`: whether the silence began with a start, and whether it is over.
  bool isAfterStart = false, isOver = false;
  TEMPOLEARN_FIELDS(kind, time, recording, action, before, count, total, probability, attributes, since, low, high,
                    isAfterStart, isOver)
};

/// Whether both tell of one start, one interval or one silence.
bool isSameEpisode(const CoreAlert& alert, const CoreAlert& other);

/// The probability that the rules give, at a point, to the start of an interval like this one, alone or with others.
/// NaN if its action is not a target.
double probabilityOfStart(RulePredictor& predictor, const Stream& stream, const Point& point, int interval);

/// `actionOf` numbers the action of an interval of the stream, and `opening` stands for those before the first. Of
/// several starts at once the last stands for them, and they give no order of two.
template <class ActionOf>
Trigram trigramAt(const Stream& stream, const Point& point, int interval, int opening, const ActionOf& actionOf) {
  const auto before = [&](int back) {
    return point.known - back < point.first ? opening : actionOf(point.known - back);
  };
  const auto isTied = [&](int back) {
    return point.known - back > point.first && stream.start(point.known - back) == stream.start(point.known - back - 1);
  };
  return {isTied(1) || isTied(2) ? -1 : before(2), before(1), actionOf(interval)};
}

/// How much likelier a start is as a wrong step than as an ordinary one. Half of all wrong steps are taken to be any
/// action at random, and half to be actions as common as usual, as when a step is skipped or two are swapped.
double startScore(double byRules, const StartCounts& counts);

/// One recording, as alerts read it.
struct WatchedRecording {
  const Dataset& dataset;
  const Stream& stream;
  int recording = 0;
  std::span<const LiveInterval> strayEnds;
};

class AlertFinder {
 public:
  /// Keeps a reference to the predictor.
  AlertFinder(RulePredictor& predictor, const AlertOptions& options);

  /// Adds the alerts from one time to another, and returns the earliest time at which a further one could be raised.
  /// A limit that runs out just at `to` is left for later, as an event may still come at that time.
  Job<double> find(WatchedRecording watched, double from, double to, std::vector<CoreAlert>& alerts) const;

 private:
  /// Each gives an alert, whose time is infinite if it will never be raised.
  CoreAlert judgeStart(const WatchedRecording& watched, const Point& point, int interval) const;
  CoreAlert judgeDuration(const std::string& action, double start, double end) const;
  CoreAlert judgeSilence(const Moment& moment, double next, bool mayBeOver) const;
  double durationLimit(int action) const;
  double silenceLimit(int kind) const;

  RulePredictor& predictor_;
  const AlertModel& model_;
  double falseAlarms_, silenceExponent_;
};

/// Throws for a model that cannot raise alerts.
void requireAlerts(const AlertModel& model);

/// The order in which alerts are given: by time, and then as they were found.
std::vector<CoreAlert> inOrderOfTime(std::vector<CoreAlert> alerts);

Job<std::vector<CoreAlert>> findAlerts(RulePredictor& predictor, const Dataset& dataset, const AlertOptions& options);

}  // namespace tempolearn::rules
