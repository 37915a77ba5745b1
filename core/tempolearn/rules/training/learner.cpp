#include "tempolearn/rules/training/learner.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "tempolearn/data/time.h"
#include "tempolearn/rules/training/paper/paper_search.h"
#include "tempolearn/rules/training/search/list_draft.h"
#include "tempolearn/rules/training/search/rule_search.h"
#include "tempolearn/rules/training/search/tuning.h"
#include "tempolearn/rules/training/search/wait_draft.h"

namespace tempolearn::rules {
namespace {

/// Searches learn from a sample of a longer stream. Weighted rules keep a probability for each point and outcome.
constexpr int kMostWeightedPoints = 50000, kMostProbabilities = 16000000, kMostListPoints = 2000;
/// Up to this many points a list is quick to find, so it is tried first.
constexpr int kFewPoints = 600;
constexpr int kMostLiveWaitPoints = 6000;
constexpr int kMostWaitRules = 30, kMostLiveWaitRules = 12, kMostOverlapRules = 100;
/// A list is used if guessing makes this many times its errors.
constexpr double kDecisiveRatio = 5;
/// A list fits its training points more closely than weights do, so a narrow lead there means nothing.
constexpr double kClearlyFewer = 0.9;

const RuleOptions* validated(const RuleOptions* options) {
  validate(*options);
  return options;
}

double meanOf(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

/// For each point, the time from `now` until a target next starts; NaN if none does.
std::vector<double> waitsAt(const Examples& examples) {
  std::vector<double> waits;
  waits.reserve(examples.points.size());
  for (const Point& point : examples.points)
    waits.push_back(snapTime(examples.stream->nextTargetStart(point) - point.now));
  return waits;
}

}  // namespace

RuleLearner::RuleLearner(const Dataset& dataset, const RuleOptions& options)
    : dataset_(dataset),
      options_(*validated(&options)),
      training_(dataset, options),
      classes_(training_.outcomes, training_.base.overall, static_cast<int>(vocabulary().outputs.size())),
      overlapGap_(options.overlap && options.chooser == Chooser::auto_ ? overlapGapOf(dataset, vocabulary()) : 0) {}

Features& RuleLearner::features() {
  const int most = std::min(kMostWeightedPoints, kMostProbabilities / classes_.size());
  return features_ ? *features_ : features_.emplace(sampleOf(training_.examples, most), classes_.actions);
}

Job<> RuleLearner::evolve(Search& search, Chooser chooser, double patience) {
  for (int generation = 0, stale = 0; generation <= options_.generations && stale < patience && !search.isSpent();
       ++generation) {
    const double done = 1.0 * generation / (options_.generations + 1);
    stale = co_await search.breed().within(done, done) ? 0 : stale + 1;
    generation_ = {unit_, chooser, generation};
    if (chooser != Chooser::auto_) bred_ = &search;
    co_yield Progress{"evolving", done};
    bred_ = nullptr;
  }
}

std::optional<CoreGeneration> RuleLearner::takeGeneration() {
  if (bred_ == nullptr) return {};
  Census census = std::exchange(bred_, nullptr)->census();
  const auto best = std::ranges::max_element(census.fitness);
  CoreGeneration taken = generation_;
  taken.bestFitness = *best;
  taken.meanFitness = meanOf(census.fitness);
  taken.bestSize = census.sizes[best - census.fitness.begin()];
  taken.meanSize = meanOf(census.sizes);
  taken.fitness = std::move(census.fitness);
  taken.candidates = std::move(census.candidates);
  return taken;
}

Job<> RuleLearner::evolveWeighted(WeightedDraft& draft, int maxRules, Chooser chooser, std::function<void()> onTrial) {
  // The paper's population and patience suit only its own search, and would make that for waits very slow.
  const RuleOptions settings = options_.chooser == Chooser::paper ? RuleOptions() : options_;
  // The best few of many rules beat the first few that are found.
  RuleSearch search(draft, settings, 2 * maxRules - 1, nextRandom());
  co_await evolve(search, chooser, settings.patience).within(0, 0.6);
  draft.restore(search.best().rules);
  co_await draft.trim(maxRules).within(0.6, 0.6);
  // Among many actions, a model is long because each has its rule, and more rules would take too long to find.
  if (const int found = static_cast<int>(draft.rules().size());
      found >= kLongModel && 2 * found <= maxRules && draft.features().actionCount() <= kManyActions) {
    draft.allowLongModel();
    RuleSearch further(draft, settings, maxRules, nextRandom());
    co_await evolve(further, Chooser::auto_, kLongPatience * settings.patience).within(0.6, 0.8);
    draft.restore(further.best().rules);
    co_await draft.trim(maxRules).within(0.8, 0.8);
  }
  onTrial();
  draft.stopHoldingOut();
  const int size = static_cast<int>(draft.rules().size());
  if (size == 1) co_return;
  // In a short stream, the points that were held out may be the only ones to show some rules.
  const int points = draft.features().examples().size();
  const int room = points <= kFewPoints ? size * kFewPoints / (3 * points) : 0;
  RuleSearch last(draft, settings, std::min(maxRules, size + room), nextRandom());
  co_await evolve(last, Chooser::auto_, kFinalPatience).within(0.8, 1);
  draft.restore(last.best().rules);
  for (int sweep = 0; sweep < 3; ++sweep) draft.refit();
}

Job<RuleFindings> RuleLearner::learnWeights(Features& features, int maxRules, Chooser reportedAs) {
  OutcomeDraft draft(features, classes_, training_.heldOutOf(features.examples()));
  RuleFindings found;
  const auto describe = [&](OutcomeDraft copy) {
    std::vector<Condition> removed;
    copy.eliminate(maxRules, removed).result();
    RuleFindings result = found;
    result.rules = copy.ruleSet();
    result.fitness = 1 - copy.cost() / std::max(copy.guessingCost(), 1e-9);
    result.beatsGuessing = copy.rules().size() > 1;
    return result;
  };
  if (reportedAs != Chooser::auto_) soFar_ = [&] { return describe(draft); };
  // Among many actions some would pay by luck, so there such rules keep their full price.
  if (const bool areMany = features.actionCount() > kManyActions; areMany || features.examples().size() <= kFewPoints)
    co_await draft.addRulesForLatestAction(!areMany).within(0, 0);
  co_await evolveWeighted(draft, maxRules, reportedAs, [&] { found.trial = draft.ruleSet(); }).within(0, 0.95);
  found.fitness = 1 - draft.cost() / std::max(draft.guessingCost(), 1e-9);
  found.beatsGuessing = draft.rules().size() > 1;
  const int points = features.examples().size();
  found.isDecisive =
      kDecisiveRatio * (1 - draft.hitRate()) * points <= points - commonestOutcome(features.examples()).second;
  found.misses = draft.misses();
  found.rules = draft.ruleSet();
  soFar_ = [found] { return found; };
  found.rules = co_await draft.ranked(found.rules).within(0.95, 1);
  co_return found;
}

Job<RuleFindings> RuleLearner::learnList() {
  Features features(sampleOf(training_.examples, kMostListPoints));
  ListDraft draft(features, training_.outcomes);
  const int maxRules = training_.roomForRules(options_.maxRules);
  RuleSearch search(draft, options_, maxRules, nextRandom());
  std::optional<ScoredRules> tabled;
  const int guessingMisses = draft.missesOf(draft.rules());
  soFar_ = [&] {
    const ScoredRules& best = tabled ? *tabled : search.best();
    // The search gives laws the benefit of the doubt, and in a short stream discounts their cost. A verdict must not.
    const bool beatsGuessing = best.cost < draft.guessingCost() - kChanceCost - kLuck / 2;
    return RuleFindings{.rules = draft.ruleSet(best.rules),
                        .fitness = search.fitness(),
                        .misses = draft.missesOf(best.rules),
                        .isDecisive = kDecisiveRatio * draft.missesOf(best.rules) <= guessingMisses,
                        .beatsGuessing = beatsGuessing};
  };
  co_await evolve(search, Chooser::ordered, kListPatience * options_.patience);
  const bool mayHideATable = vocabulary().width() > 1 && options_.chooser == Chooser::auto_ && soFar_().beatsGuessing;
  if (mayHideATable && !soFar_().isDecisive) {
    draft.setLeniency(kTableLeniency);
    const std::vector<DraftRule> plain = search.best().rules;
    co_await evolve(search, Chooser::ordered, kTablePatience * options_.patience);
    const int mostMisses = static_cast<int>(guessingMisses / kDecisiveRatio);
    tabled = co_await draft.withBestTable(plain, search.best(), mostMisses, maxRules).within(1, 1);
  }
  co_return std::exchange(soFar_, nullptr)();
}

Job<RuleFindings> RuleLearner::learnPaper() {
  PaperSearch search(training_.examples, training_.outcomes, options_, nextRandom());
  soFar_ = [&] { return RuleFindings{.rules = search.best(), .fitness = search.fitness()}; };
  co_await evolve(search, Chooser::paper, options_.patience);
  co_return std::exchange(soFar_, nullptr)();
}

Job<RuleFindings> RuleLearner::learnOutcomes() {
  if (options_.chooser == Chooser::paper) co_return co_await learnPaper();
  if (options_.chooser == Chooser::ordered) co_return co_await learnList();
  const bool mayUseList = options_.chooser == Chooser::auto_, isShort = training_.examples.size() <= kFewPoints;
  RuleFindings list;
  if (mayUseList && isShort) {
    list = co_await learnList().within(0, 0.4);
    if (list.isDecisive) co_return list;
  }
  const int maxRules = training_.roomForRules(options_.maxRules);
  RuleFindings weighted = co_await learnWeights(features(), maxRules, Chooser::additive).within(isShort ? 0.4 : 0, 0.9);
  // A list pays full price for its rules, so if it still errs clearly less, the weights had too little to go on.
  if (list.beatsGuessing && list.misses < kClearlyFewer * weighted.misses) co_return list;
  if (!mayUseList || isShort || !weighted.isDecisive) co_return weighted;
  list = co_await learnList().within(0.9, 1);
  co_return list.isDecisive ? list : weighted;
}

Job<> RuleLearner::learnWaits(Features& features, std::vector<double> waits, int maxRules, WaitModel& model,
                              WaitModel& trial) {
  const Bits points = bitsWhere(features.examples().size(), [&](int at) { return !std::isnan(waits[at]); });
  Bits heldOut = training_.heldOutOf(features.examples());
  keepOnly(heldOut, points);
  if (countOf(points) == 0) co_return;
  if (heldOut == points) heldOut.assign(heldOut.size(), 0);
  WaitDraft draft(features, std::move(waits), points, heldOut);
  co_await evolveWeighted(draft, maxRules, Chooser::auto_, [&] { trial = draft.model(); });
  model = draft.model();
}

Job<RuleFindings> RuleLearner::learnWaits() {
  RuleFindings found;
  std::vector<double> waits;
  for (const Point& point : features().examples().points)
    waits.push_back(point.isAtEnd() ? kMissing : snapTime(point.time - point.now));
  co_await learnWaits(features(), waits, kMostWaitRules, found.waits.next, found.trialWaits.next).within(0, 0.7);
  // Live, the question also comes up after starts and ends that no target follows at once.
  Examples moments{&training_.stream, training_.stream.pointsWith(true)};
  if (moments.size() == training_.examples.size() && !vocabulary().silence) co_return found;
  moments.outcomes.resize(moments.size());
  Features atMoments(sampleOf(moments, kMostLiveWaitPoints));
  co_await learnWaits(atMoments, waitsAt(atMoments.examples()), kMostLiveWaitRules, found.waits.live,
                      found.trialWaits.live)
      .within(0.7, 1);
  co_return found;
}

Job<RuleFindings> RuleLearner::learnOverlap() {
  const Overlay overlay(dataset_, training_, overlapGap_, nextRandom());
  if (overlay.examples().size() == 0) co_return {};
  Features features(overlay.examples(), classes_.actions);
  RuleFindings found = co_await learnWeights(features, std::min(options_.maxRules, kMostOverlapRules), Chooser::auto_);
  co_return RuleFindings{.overlap = std::move(found.rules), .overlapGap = overlapGap_};
}

Job<RuleFindings> RuleLearner::runUnit(int unit) {
  unit_ = unit;
  searches_ = 0;
  soFar_ = nullptr;
  // The paper's method has no more to say about waits than the default does, so it gets the same search for them.
  Job<RuleFindings> job = unit < options_.restarts    ? learnOutcomes()
                          : unit == options_.restarts ? learnWaits()
                                                      : learnOverlap();
  RuleFindings found = co_await std::move(job);
  soFar_ = nullptr;
  co_return found;
}

Job<CoreRuleModel> RuleLearner::finish(const std::vector<RuleFindings>& findings) {
  return assembleModel(training_, findings, options_);
}

Job<CoreRuleModel> learnRules(const Dataset& dataset, RuleOptions options) {
  RuleLearner learner(dataset, options);
  std::vector<RuleFindings> findings;
  findings.reserve(learner.unitCount());
  const double share = 1.0 / learner.unitCount();
  for (int unit = 0; unit < learner.unitCount(); ++unit) {
    findings.push_back(co_await learner.runUnit(unit).within(unit * share, (unit + 1) * share));
  }
  co_return co_await learner.finish(findings).within(1, 1);
}

}  // namespace tempolearn::rules
