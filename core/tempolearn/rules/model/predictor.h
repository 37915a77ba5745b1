// Applies a model to streams. Batch and live predictions go through the same code, so they agree.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "tempolearn/common/job.h"
#include "tempolearn/rules/model/context_chooser.h"

namespace tempolearn::rules {

struct CoreRuleScores {
  double hitRate = 0, accuracy = 0, coverage = 0, logLoss = 0;
  TEMPOLEARN_FIELDS(hitRate, accuracy, coverage, logLoss)
};

/// The likeliest outcomes at one point after another.
struct CoreForecasts {
  /// Those of point p run from offsets[p] up to offsets[p + 1].
  std::vector<int> offsets = {0}, outcomes;
  std::vector<double> probabilities, delays;
  /// For each point, the wait's median, low and high; NaN where it has none.
  std::vector<double> waits;
  /// Names and outcomes that the model lacks. Their indices follow its own.
  std::vector<std::string> newNames;
  std::vector<std::vector<double>> newOutcomes;
  TEMPOLEARN_FIELDS(offsets, outcomes, probabilities, delays, waits, newNames, newOutcomes)
};

struct CoreRuleEvaluation {
  CoreForecasts forecasts;
  /// For each point.
  std::vector<double> times;
  std::vector<int> recordings, actual;
  CoreRuleScores scores, markov, guessing;
  /// NaN where no point has a wait. The last is the error of always saying the median of training.
  double waitError = 0, waitCoverage = 0, guessingWaitError = 0;
  TEMPOLEARN_FIELDS(forecasts, times, recordings, actual, scores, markov, guessing, waitError, waitCoverage,
                    guessingWaitError)
};

struct CoreExpectation {
  CoreForecasts forecasts;
  double now = kMissing;
  /// Whether the rules are the model's overlap rules.
  bool isOverlapping = false;
  /// The outcome that the rules are the reasons for, and those rules, the one that does most for it first.
  int about = 0;
  std::vector<int> rules;
  /// For each of those: the action that it spoke of, if it speaks of any, and ContextChooser::influence.
  std::vector<int> actions;
  std::vector<double> influences;
  /// For one rule after another, each variable's interval in the data set, or -1.
  std::vector<int> bindings;
  std::vector<int> waitRules;
  TEMPOLEARN_FIELDS(forecasts, now, isOverlapping, about, rules, actions, influences, bindings, waitRules)
};

/// All that a model says at one point. It is valid until the predictor's next prediction.
struct Outlook {
  Forecast& outcomes;
  /// From `now` to the point, if nothing else happens first.
  Wait wait;
  /// From `now` until a target starts, whatever ends or starts before that.
  Wait liveWait;
};

/// Whether two of the latest intervals started less than `gap` apart.
bool isCrowded(const Stream& stream, const Point& point, double gap);

class RulePredictor;

/// A stream and its points, kept so that explaining one takes no pass over the stream.
struct PointList {
  PointList(const RulePredictor& predictor, const Dataset& dataset);

  Stream stream;
  std::vector<Point> points;
};

class RulePredictor {
 public:
  /// Checks the model, and keeps a reference to it.
  explicit RulePredictor(const CoreRuleModel& model);

  const CoreRuleModel& model() const { return model_; }
  /// Predicts at each of the data's points.
  Job<CoreRuleEvaluation> evaluate(const Dataset& dataset, const RulePredictOptions& options);
  /// `about` is the outcome to give the reasons for, or kNone for the likeliest.
  CoreExpectation explain(const PointList& list, int index, int about, const RulePredictOptions& options);
  CoreExpectation expectAt(const Stream& stream, const Point& point, int top, int about = kNone);
  Outlook lookAhead(const Stream& stream, const Point& point, Outcomes& outcomes);
  /// The rules behind the `liveWait` of the latest lookAhead().
  std::vector<int> liveWaitRules() const { return liveWaits_.fired(0); }
  /// The model's outcomes, to make Outcomes from.
  const Interner& known() const { return known_; }
  /// The intervals of the first recording that a prediction at this time or later may still need.
  std::vector<int> needed(const Dataset& dataset, double time) const;

 private:
  void load(const Stream& stream, std::span<const Point> block);
  /// Fills both forecasts for a point of the block, and returns the chooser that it used.
  ContextChooser& predict(const Stream& stream, const Point& point, int place, Outcomes& outcomes);
  /// Fills the forecast with the mean over the supposed points.
  ContextChooser& predictSupposed(const Stream& stream, Outcomes& outcomes);
  /// Fills the forecast from the supposed point that speaks most for the outcome, and returns its place.
  int narrowTo(int outcome, ContextChooser& chooser, Outcomes& outcomes);
  CoreWait listLikeliest(int top, int place, CoreForecasts& forecasts);
  void listReasons(const Stream& stream, ContextChooser& chooser, int place, CoreExpectation& result);

  const CoreRuleModel& model_;
  Interner known_;
  Markov markov_;
  ContextChooser usual_, overlap_;
  WaitPredictor waits_, liveWaits_;
  Forecast forecast_, markovForecast_, supposedForecast_;
  /// Those of the latest prediction. They have their own copy of the usual rules, which leaves the loaded block alone.
  std::vector<Point> supposed_;
  std::optional<ContextChooser> supposing_;
};

}  // namespace tempolearn::rules
