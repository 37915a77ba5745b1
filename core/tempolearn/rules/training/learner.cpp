#include "tempolearn/rules/training/learner.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "tempolearn/rules/training/additive_search.h"

#include "tempolearn/rules/training/paper/paper_search.h"
#include "tempolearn/rules/training/tally.h"

namespace tempolearn::rules {
namespace {

constexpr int kMostListPoints = 3000;
constexpr int kFewestFolds = 4;
/// A fold is this many stretches of the stream, so that a stream that drifts is held out evenly.
constexpr int kStretchesPerFold = 4;
constexpr int kMostOverlapRules = 150;

const RuleOptions* validated(const RuleOptions* options) {
  validate(*options);
  return options;
}

double meanOf(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

}  // namespace

RuleLearner::RuleLearner(const Dataset& dataset, const RuleOptions& options)
    : dataset_(dataset),
      options_(*validated(&options)),
      training_(dataset, options),
      overlapGap_(
          options.overlap && options.chooser == Chooser::auto_ ? overlapGapOf(dataset, training_.base.vocabulary) : 0) {
}

Job<> RuleLearner::prepare(std::optional<Pool>& pool, const Examples& examples, int mostPoints) {
  if (!pool) pool = co_await buildPool(sampleOf(examples, mostPoints), training_.outcomes);
}

Bits RuleLearner::fittedIn(const Pool& pool) const {
  const int folds = std::max(kFewestFolds, options_.restarts);
  const double stretchesPerInterval = 1.0 * folds * kStretchesPerFold / pool.examples.stream->size();
  return bitsWhere(pool.examples.size(), [&](int at) {
    return static_cast<int>(pool.examples.points[at].known * stretchesPerInterval) % folds != unit_->index % folds;
  });
}

Job<> RuleLearner::evolve(Search& search, Chooser chooser) {
  for (int generation = 0, stale = 0; generation <= options_.generations && stale < options_.patience; ++generation) {
    const double done = 1.0 * generation / (options_.generations + 1);
    stale = co_await search.breed().within(done, done) ? 0 : stale + 1;
    unit_->bred = &search;
    unit_->chooser = chooser;
    unit_->generation = generation;
    co_yield Progress{"evolving", done};
  }
}

Job<> RuleLearner::evolveList() {
  co_await prepare(pool_, training_.examples, kMostListPoints).within(0, 0.1);
  const Bits everywhere = bitsWhere(pool_->examples.size(), [](int) { return true; });
  unit_->list = std::make_unique<ListSearch>(*pool_, everywhere, options_, randomFor(0));
  co_await evolve(*unit_->list, Chooser::ordered).within(0.1, 0.6);
  if (unit_->list->isDecisive() || options_.chooser == Chooser::ordered) co_return;
  unit_->trialList = std::make_unique<ListSearch>(*pool_, fittedIn(*pool_), options_, randomFor(1));
  co_await evolve(*unit_->trialList, Chooser::ordered).within(0.6, 1);
}

Job<> RuleLearner::evolveAdditive() {
  const bool isLong = training_.examples.size() > kMostListPoints;
  co_await prepare(isLong ? largePool_ : pool_, training_.examples, isLong ? Evidence::kMostPoints : kMostListPoints)
      .within(0, 0.1);
  Pool& pool = additivePool();
  // The model is the mean of the restarts' rules, so they share its limit.

  const int maxRules = (options_.maxRules + unit_->index) / options_.restarts;
  unit_->additive = std::make_unique<AdditiveSearch>(pool, fittedIn(pool), training_, options_, maxRules, randomFor(2));
  co_await evolve(*unit_->additive, Chooser::additive).within(0.1, 1);
}

Job<> RuleLearner::evolveOverlap() {
  const Overlay& overlay = unit_->overlay.emplace(dataset_, training_, overlapGap_, randomFor(0));
  co_await prepare(unit_->overlayPool, overlay.examples(), kMostListPoints).within(0, 0.1);
  Pool& pool = *unit_->overlayPool;
  unit_->additive = std::make_unique<AdditiveSearch>(pool, fittedIn(pool), training_, options_,
                                                     std::min(options_.maxRules, kMostOverlapRules), randomFor(1));
  co_await evolve(*unit_->additive, Chooser::additive).within(0.1, 1);
}

Job<RuleFindings> RuleLearner::runUnit(int unit) {
  unit_ = std::make_unique<Unit>();
  unit_->index = unit;
  if (unit == options_.restarts) {
    co_await evolveOverlap().within(0, 0.95);
  } else if (options_.chooser == Chooser::paper) {
    unit_->paper = std::make_unique<PaperSearch>(training_.examples, training_.outcomes, options_, randomFor(0));
    co_await evolve(*unit_->paper, Chooser::paper).within(0, 0.95);
  } else {
    if (options_.chooser != Chooser::additive) co_await evolveList().within(0, 0.3);
    if (options_.chooser == Chooser::additive || unit_->trialList) co_await evolveAdditive().within(0.3, 0.95);
  }
  co_return co_await findings().within(0.95, 1);
}

std::optional<CoreGeneration> RuleLearner::takeGeneration() {
  if (!unit_ || unit_->bred == nullptr) return {};
  Census census = std::exchange(unit_->bred, nullptr)->census();
  const auto best = std::ranges::max_element(census.fitness);
  return CoreGeneration{unit_->index,
                        unit_->chooser,
                        unit_->generation,
                        *best,
                        meanOf(census.fitness),
                        census.fitness,
                        census.sizes[best - census.fitness.begin()],
                        meanOf(census.sizes)};
}

Job<RuleFindings> RuleLearner::findings() {
  RuleFindings found;
  if (!unit_) co_return found;
  const Unit& unit = *unit_;
  if (unit.paper) found = {unit.paper->best(), unit.paper->fitness()};
  if (unit.list) found = {unit.list->best(), unit.list->fitness(), unit.list->isDecisive(), unit.list->beatsGuessing()};
  if (!unit.additive) co_return found;
  found.additive = unit.additive->best();
  if (unit.overlay) {
    Outcomes outcomes(training_.outcomes);
    found.additive = co_await tally(std::move(found.additive), unit.overlay->examples(), outcomes);
    found.overlapGap = overlapGap_;
    co_return found;
  }
  const Pool& pool = additivePool();
  const Bits isFitted = fittedIn(pool);
  const Examples fitted = pool.examples.subset(isFitted);
  const Examples heldOut =
      pool.examples.subset(bitsWhere(pool.examples.size(), [&](int at) { return !has(isFitted, at); }));
  found.guessing = co_await tryRules({}, training_, fitted, heldOut);
  if (unit.trialList) found.byList = co_await tryRules(unit.trialList->best(), training_, fitted, heldOut);
  found.byAdditive = co_await tryRules(found.additive, training_, fitted, heldOut);
  found.byMarkov = co_await tryMarkov(training_, fitted, heldOut);
  co_return found;
}

Job<CoreRuleModel> RuleLearner::finish(const std::vector<RuleFindings>& findings) const {
  return selectModel(training_, findings, options_);
}

}  // namespace tempolearn::rules
