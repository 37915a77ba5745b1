// A rule model that follows recordings as they happen: what comes next and when, and whether anything is wrong.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tempolearn/data/live_history.h"
#include "tempolearn/rules/model/alerts.h"

namespace tempolearn::rules {

struct LivePredictorOptions {
  AlertOptions alerts;
  LiveOptions history;

  OptionTable table() { return alerts.table() + history.table(); }
};

struct LiveExpectation {
  /// Its wait and its delays are the time still to go. Its bindings index `intervals`.
  CoreExpectation expectation;
  std::vector<LiveInterval> intervals;
  TEMPOLEARN_FIELDS(expectation, intervals)
};

/// How far a recording has been checked for alerts.
struct AlertProgress {
  std::string recording;
  /// No alert can be raised before this time that has not been already.
  double due = kInfinity;
  /// The latest that have been, since a late event has the time after it checked again.
  std::vector<CoreAlert> raised;
  TEMPOLEARN_FIELDS(recording, due, raised)
};

struct CoreLiveState {
  LiveHistoryState history;
  std::vector<AlertProgress> progress;
  /// Raised, and not yet asked for.
  std::vector<CoreAlert> waiting;
  TEMPOLEARN_FIELDS(history, progress, waiting)
};

/// A question that gives no time is about the moment just after the recording's latest event.
class LivePredictor {
 public:
  /// Keeps a reference to the predictor. The state may be another model's, such as one before retraining.
  explicit LivePredictor(RulePredictor& predictor, const LivePredictorOptions& options = {},
                         std::optional<CoreLiveState> state = {});

  /// Returns whether the model knows the action.
  bool feed(const LiveEvent& event);
  /// From what happened before the time.
  LiveExpectation predict(std::optional<double> time = {}, const std::string& recording = {});
  /// The probability that the action starts within this long of the time, whatever else starts first.
  double chance(const std::string& action, double within, std::optional<double> time = {},
                const std::string& recording = {});
  /// The alerts up to the time that have not been given yet: of one recording, or else of all.
  std::vector<CoreAlert> alerts(std::optional<double> time = {}, const std::optional<std::string>& recording = {});
  CoreLiveState state() const;

 private:
  /// A history as the rules read it. Questions between two events share one.
  struct Reading {
    Reading(const RecordingHistory& history, const RuleVocabulary& vocabulary);

    const RecordingHistory& history;
    Dataset dataset;
    Stream stream;
  };

  const Reading& read(const RecordingHistory& history);
  Point pointAt(const Reading& reading, std::optional<double> time) const;
  /// The changeKind() of the latest start or end.
  int latestKind(const Reading& reading, const Point& point) const;
  std::vector<int> needed(const RecordingHistory& history, double time);
  void forget(const RecordingHistory& history);
  void check(const RecordingHistory& history, double until);
  void schedule(AlertProgress& progress, double due);

  RulePredictor& predictor_;
  const CoreRuleModel& model_;
  AlertFinder finder_;
  std::unique_ptr<Reading> reading_;
  std::map<std::string, AlertProgress> progress_;
  /// The recordings by their `due`, so that a question about all of them visits only those that need it.
  std::set<std::pair<double, std::string>> agenda_;
  std::vector<CoreAlert> waiting_;
  LiveHistory history_;
};

}  // namespace tempolearn::rules
