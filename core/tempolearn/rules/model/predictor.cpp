#include "tempolearn/rules/model/predictor.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/common/lists.h"
#include "tempolearn/data/time.h"
#include "tempolearn/rules/model/ranking.h"

namespace tempolearn::rules {
namespace {

constexpr std::size_t kMostWeightedReasons = 20;

/// Hundreds of weighted rules may fire. First come those that do most for the likeliest outcome, then the strongest.
std::vector<int> strongestOf(const std::vector<int>& fired, const RuleSet& set, int likeliest) {
  std::vector<double> strengths;
  for (const int index : fired) {
    const CoreRule& rule = set.rules[index];
    const bool isInFavour = rule.output == likeliest && rule.weight > 0 && !rule.condition.empty();
    strengths.push_back(isInFavour ? rule.weight : -1 / std::abs(rule.weight));
  }
  std::vector<int> strongest = largestFirst(strengths, kMostWeightedReasons);
  for (int& place : strongest) place = fired[place];
  return strongest;
}

const CoreRuleModel* checked(const CoreRuleModel* model) {
  checkModel(*model);
  return model;
}

void addToScores(CoreRuleScores& sums, Forecast& forecast, int actual) {
  sums.hitRate += forecast.ranked(1)[0] == actual;
  sums.accuracy += forecast.probability(actual);
  sums.coverage += forecast.covers(actual);
  sums.logLoss -= std::log(forecast.smoothed(actual));
}

}  // namespace

bool isCrowded(const Stream& stream, const Point& point, double gap) {
  for (int later = std::max(point.first, point.known - stream.vocabulary().horizon) + 1; later < point.known; ++later) {
    if (stream.start(later) - stream.start(later - 1) < gap) return true;
  }
  return false;
}

PointList::PointList(const RulePredictor& predictor, const Dataset& dataset)
    : stream(dataset, predictor.model().vocabulary), points(stream.points()) {}

RulePredictor::RulePredictor(const CoreRuleModel& model)
    : model_(*checked(&model)),
      markov_(model.markov, model.vocabulary, static_cast<int>(model.overall.outcomes.size())),
      usual_(model.usual, model.vocabulary.horizon),
      overlap_(model.overlap, model.vocabulary.horizon),
      forecast_(model.overall),
      markovForecast_(model.overall) {
  for (const std::vector<double>& outcome : model.outcomes) known_.intern(outcome);
}

void RulePredictor::load(const Stream& stream, std::span<const Point> block) {
  usual_.load(stream, block);
  const auto needsOverlap = [&](const Point& point) { return isCrowded(stream, point, model_.overlapGap); };
  if (std::ranges::any_of(block, needsOverlap)) overlap_.load(stream, block);
}

ContextChooser& RulePredictor::predict(const Stream& stream, const Point& point, int place, Outcomes& outcomes) {
  ContextChooser& chooser = isCrowded(stream, point, model_.overlapGap) ? overlap_ : usual_;
  markov_.predict(stream, point, markovForecast_);
  if (point.hasHistory() || model_.opening.total == 0) {
    chooser.predict(place, outcomes, forecast_);
    if (chooser.set().markovShare > 0) forecast_.mix(markovForecast_, chooser.set().markovShare);
  } else {
    forecast_.reset();
    const bool isSmoothed = model_.usual.chooser != Chooser::paper;
    forecast_.blend(model_.opening.outcomes, model_.opening.counts, model_.opening.total + (isSmoothed ? 0.5 : 0));
  }
  return chooser;
}

void RulePredictor::listLikeliest(int top, CoreForecasts& forecasts) {
  for (const int outcome : forecast_.ranked(top)) {
    forecasts.outcomes.push_back(outcome);
    forecasts.probabilities.push_back(forecast_.probability(outcome));
    forecasts.delays.push_back(forecast_.delay(outcome));
  }
  forecasts.offsets.push_back(static_cast<int>(forecasts.outcomes.size()));
}

Job<CoreRuleEvaluation> RulePredictor::evaluate(const Dataset& dataset, const RulePredictOptions& options) {
  const Stream stream(dataset, model_.vocabulary);
  const Examples examples{&stream, stream.points()};
  if (examples.size() == 0) {
    fail(ErrorCode::invalidData, "The data has none of the model's target actions, so there is nothing to predict.");
  }
  Outcomes outcomes(known_);
  Forecast frequencies(model_.overall);
  CoreRuleEvaluation result;
  std::vector<double> outcome;
  for (int first = 0; first < examples.size(); first += kWordBits) {
    if (first % (8 * kWordBits) == 0) co_yield Progress{"predicting", 1.0 * first / examples.size()};
    const std::span<const Point> block = examples.block(first);
    load(stream, block);
    for (int place = 0; place < block.size(); ++place) {
      predict(stream, block[place], place, outcomes);
      listLikeliest(options.top, result.forecasts);
      stream.outcomeAt(block[place], outcome);
      const int actual = outcomes.intern(outcome);
      result.actual.push_back(actual);
      result.times.push_back(block[place].time);
      result.recordings.push_back(dataset.recording[block[place].first]);
      addToScores(result.scores, forecast_, actual);
      addToScores(result.markov, markovForecast_, actual);
      addToScores(result.guessing, frequencies, actual);
    }
  }
  for (CoreRuleScores* sums : {&result.scores, &result.markov, &result.guessing}) {
    for (double* sum : {&sums->hitRate, &sums->accuracy, &sums->coverage, &sums->logLoss}) *sum /= examples.size();
  }
  result.forecasts.newNames = stream.newNames();
  result.forecasts.newOutcomes = outcomes.listFrom(known_.size());
  co_return result;
}

CoreExpectation RulePredictor::expect(const Dataset& dataset, double time, double strayEnd,
                                      const RulePredictOptions& options) {
  const Stream stream(dataset, model_.vocabulary);
  Point point = stream.pointAt(time);
  point.now = std::fmax(point.now, snapTime(strayEnd));
  return expectAt(stream, point, options.top);
}

CoreExpectation RulePredictor::explain(const PointList& list, int index, const RulePredictOptions& options) {
  if (index < 0 || index >= list.points.size()) {
    fail(ErrorCode::invalidOption, "There is no prediction ", index, "; they run from 0 to ", list.points.size() - 1,
         ".");
  }
  return expectAt(list.stream, list.points[index], options.top);
}

CoreExpectation RulePredictor::expectAt(const Stream& stream, const Point& point, int top) {
  Outcomes outcomes(known_);
  load(stream, {&point, 1});
  ContextChooser& chooser = predict(stream, point, 0, outcomes);

  CoreExpectation result{.now = point.now, .isOverlapping = &chooser == &overlap_};
  listLikeliest(top, result.forecasts);
  result.forecasts.newNames = stream.newNames();
  result.forecasts.newOutcomes = outcomes.listFrom(known_.size());
  if (point.hasHistory()) result.rules = chooser.fired(0);
  if (chooser.set().chooser == Chooser::additive) {
    result.rules = strongestOf(result.rules, chooser.set(), result.forecasts.outcomes[0]);
  }
  for (const int rule : result.rules) {
    for (const int interval : chooser.binding(rule, 0)) {
      result.bindings.push_back(interval == kNone ? kNone : stream.source(interval));
    }
  }
  return result;
}

std::vector<int> RulePredictor::needed(const Dataset& dataset, double time) const {
  const Stream stream(dataset, model_.vocabulary);
  const Point point = stream.pointAt(time);
  std::vector<int> isNeeded(stream.size()), latest;
  const auto keepLatest = [&](const RuleVariable& kind) {
    stream.findLatest(kind, {&point, 1}, latest);
    for (const int interval : latest) {
      if (interval != kNone) isNeeded[stream.source(interval)] = 1;
    }
  };
  keepLatest({});
  for (const RuleSet* set : {&model_.usual, &model_.overlap}) {
    for (const CoreRule& rule : set->rules) std::ranges::for_each(rule.variables, keepLatest);
  }
  std::vector<int> intervals = indicesBelow(stream.size());
  std::erase_if(intervals,
                [&](int interval) { return isNeeded[interval] == 0 && dataset.start[interval] < point.time; });
  return intervals;
}

}  // namespace tempolearn::rules
