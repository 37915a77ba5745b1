#include "tempolearn/rules/model/predictor.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/common/lists.h"
#include "tempolearn/common/order.h"
#include "tempolearn/data/time.h"

namespace tempolearn::rules {
namespace {

constexpr std::size_t kMostWeightedReasons = 20;

Interner internAll(const std::vector<std::vector<double>>& outcomes) {
  Interner known;
  for (const std::vector<double>& outcome : outcomes) known.intern(outcome);
  return known;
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

void addToWaitScores(CoreRuleEvaluation& sums, const CoreWait& said, const CoreWait& usual, double wait) {
  sums.waitError += std::abs(std::log1p(said.median) - std::log1p(wait));
  sums.waitCoverage += said.low <= wait && wait <= said.high;
  sums.guessingWaitError += std::abs(std::log1p(usual.median) - std::log1p(wait));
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
      known_(internAll(model.outcomes)),
      markov_(model.markov, model.vocabulary, static_cast<int>(model.overall.outcomes.size())),
      usual_(model.usual, model.vocabulary, Outcomes(known_), static_cast<int>(model.overall.outcomes.size())),
      overlap_(model.overlap, model.vocabulary, Outcomes(known_), static_cast<int>(model.overall.outcomes.size())),
      waits_(model.waits, model.vocabulary.horizon),
      liveWaits_(model.liveWaits.rules.empty() ? model.waits : model.liveWaits, model.vocabulary.horizon),
      forecast_(model.overall),
      markovForecast_(model.overall),
      supposedForecast_(model.overall) {}

void RulePredictor::load(const Stream& stream, std::span<const Point> block) {
  usual_.load(stream, block);
  waits_.load(stream, block);
  const auto needsOverlap = [&](const Point& point) { return isCrowded(stream, point, model_.overlapGap); };
  if (std::ranges::any_of(block, needsOverlap)) overlap_.load(stream, block);
}

ContextChooser& RulePredictor::predict(const Stream& stream, const Point& point, int place, Outcomes& outcomes) {
  ContextChooser& chooser = isCrowded(stream, point, model_.overlapGap) ? overlap_ : usual_;
  markov_.predict(stream, point, markovForecast_);
  // The overlap rules have seen open intervals of every action.
  supposed_ = &chooser == &usual_ ? afterPendingEnd(model_.pendingEnds, stream, point) : std::vector<Point>();
  if (!supposed_.empty()) return predictSupposed(stream, outcomes);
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

ContextChooser& RulePredictor::predictSupposed(const Stream& stream, Outcomes& outcomes) {
  const int occurred = static_cast<int>(model_.overall.outcomes.size());
  ContextChooser& chooser =
      supposing_ ? *supposing_ : supposing_.emplace(model_.usual, model_.vocabulary, Outcomes(known_), occurred);
  chooser.load(stream, supposed_);
  chooser.predict(0, outcomes, forecast_);
  for (int place = 1; place < supposed_.size(); ++place) {
    chooser.predict(place, outcomes, supposedForecast_);
    forecast_.mix(supposedForecast_, 1.0 / (place + 1));
  }
  return chooser;
}

int RulePredictor::narrowTo(int outcome, ContextChooser& chooser, Outcomes& outcomes) {
  const auto probabilityAt = [&](int place) {
    chooser.predict(place, outcomes, forecast_);
    return forecast_.probability(outcome);
  };
  const int best = std::ranges::max(indicesBelow(supposed_.size()), {}, probabilityAt);
  chooser.predict(best, outcomes, forecast_);
  return best;
}

Outlook RulePredictor::lookAhead(const Stream& stream, const Point& point, Outcomes& outcomes) {
  load(stream, {&point, 1});
  liveWaits_.load(stream, {&point, 1});
  predict(stream, point, 0, outcomes);
  return {forecast_, waits_.at(0), liveWaits_.at(0)};
}

CoreWait RulePredictor::listLikeliest(int top, int place, CoreForecasts& forecasts) {
  const CoreWait wait = waits_.at(place).summary();
  for (const double span : {wait.median, wait.low, wait.high}) forecasts.waits.push_back(span);
  for (const int outcome : forecast_.ranked(top)) {
    forecasts.outcomes.push_back(outcome);
    forecasts.probabilities.push_back(forecast_.probability(outcome));
    forecasts.delays.push_back(model_.waits.rules.empty() ? forecast_.delay(outcome) : wait.median);
  }
  forecasts.offsets.push_back(static_cast<int>(forecasts.outcomes.size()));
  return wait;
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
  double waitCount = 0;
  for (int first = 0; first < examples.size(); first += kWordBits) {
    if (first % (8 * kWordBits) == 0) co_yield Progress{"predicting", 1.0 * first / examples.size()};
    const std::span<const Point> block = examples.block(first);
    load(stream, block);
    for (int place = 0; place < block.size(); ++place) {
      predict(stream, block[place], place, outcomes);
      const CoreWait wait = listLikeliest(options.top, place, result.forecasts);
      if (!std::isnan(wait.median) && !block[place].isAtEnd()) {
        addToWaitScores(result, wait, model_.waits.seen.back(), snapTime(block[place].time - block[place].now));
        ++waitCount;
      }
      stream.outcomeAt(block[place], outcome);
      const int actual = outcomes.intern(outcome);
      result.actual.push_back(actual);
      result.times.push_back(block[place].isAtEnd() ? block[place].now : block[place].time);
      result.recordings.push_back(dataset.recording[block[place].first]);
      addToScores(result.scores, forecast_, actual);
      addToScores(result.markov, markovForecast_, actual);
      addToScores(result.guessing, frequencies, actual);
    }
  }
  for (CoreRuleScores* sums : {&result.scores, &result.markov, &result.guessing}) {
    for (double* sum : {&sums->hitRate, &sums->accuracy, &sums->coverage, &sums->logLoss}) *sum /= examples.size();
  }
  for (double* sum : {&result.waitError, &result.waitCoverage, &result.guessingWaitError}) *sum /= waitCount;
  result.forecasts.newNames = stream.newNames();
  result.forecasts.newOutcomes = outcomes.listFrom(known_.size());
  co_return result;
}

CoreExpectation RulePredictor::explain(const PointList& list, int index, int about, const RulePredictOptions& options) {
  if (index < 0 || index >= list.points.size()) {
    fail(ErrorCode::invalidOption, "There is no prediction ", index, "; they run from 0 to ", list.points.size() - 1,
         ".");
  }
  return expectAt(list.stream, list.points[index], options.top, about);
}

CoreExpectation RulePredictor::expectAt(const Stream& stream, const Point& point, int top, int about) {
  Outcomes outcomes(known_);
  load(stream, {&point, 1});
  ContextChooser& chooser = predict(stream, point, 0, outcomes);

  CoreExpectation result{.now = point.now, .isOverlapping = &chooser == &overlap_};
  listLikeliest(top, 0, result.forecasts);
  result.forecasts.newNames = stream.newNames();
  result.forecasts.newOutcomes = outcomes.listFrom(known_.size());
  result.about = about >= 0 ? about : result.forecasts.outcomes[0];
  result.waitRules = waits_.fired(0);
  const int place = supposed_.empty() ? 0 : narrowTo(result.about, chooser, outcomes);
  if (point.hasHistory() || model_.opening.total == 0) listReasons(stream, chooser, place, result);
  return result;
}

void RulePredictor::listReasons(const Stream& stream, ContextChooser& chooser, int place, CoreExpectation& result) {
  const std::vector<const RuleInstance*>& fired = chooser.fired(place);
  std::vector<double> influences, ranks;
  for (const RuleInstance* instance : fired) {
    const double influence = influences.emplace_back(chooser.influence(*instance, result.about, forecast_));
    // Rules in favour come first, then those against, each the strongest first. One that always fires explains least.
    const bool isGeneral = chooser.set().rules[instance->rule].condition.empty();
    ranks.push_back(isGeneral ? -kInfinity : influence >= 0 ? influence : 1 / influence);
  }
  const bool isWeighted = chooser.set().chooser == Chooser::additive;
  for (const int at : isWeighted ? largestFirst(ranks, kMostWeightedReasons) : indicesBelow(fired.size())) {
    result.rules.push_back(fired[at]->rule);
    result.actions.push_back(fired[at]->action);
    result.influences.push_back(influences[at]);
    for (const int interval : chooser.binding(*fired[at], place)) {
      result.bindings.push_back(interval == kNone ? kNone : stream.source(interval));
    }
  }
}

std::vector<int> RulePredictor::needed(const Dataset& dataset, double time) const {
  const Stream stream(dataset, model_.vocabulary);
  const Point point = stream.pointAt(time);
  std::vector<int> isNeeded(stream.size()), latest;
  if (point.hasHistory()) isNeeded[stream.source(0)] = 1;
  const auto keepLatest = [&](const RuleVariable& kind) {
    stream.findLatest(kind, {&point, 1}, latest);
    for (const int interval : latest) {
      if (interval != kNone) isNeeded[stream.source(interval)] = 1;
    }
  };
  keepLatest({});
  bool needsEveryAction = false;
  for (const auto* rules : {&model_.usual.rules, &model_.overlap.rules, &model_.waits.rules, &model_.liveWaits.rules}) {
    for (const CoreRule& rule : *rules) {
      needsEveryAction = needsEveryAction || rule.output == kAnyAction;
      std::ranges::for_each(rule.variables, keepLatest);
    }
  }
  for (int action = 0; needsEveryAction && action < model_.vocabulary.names.size(); ++action) keepLatest({action});
  std::vector<int> intervals = indicesBelow(stream.size());
  std::erase_if(intervals,
                [&](int interval) { return isNeeded[interval] == 0 && dataset.start[interval] < point.time; });
  return intervals;
}

}  // namespace tempolearn::rules
