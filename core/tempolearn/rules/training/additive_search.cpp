#include "tempolearn/rules/training/additive_search.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/rules/model/ranking.h"

namespace tempolearn::rules {
namespace {

constexpr int kMostNiches = 64;
constexpr int kLeastNicheCount = 3;
/// A stream of more points than this shows each action's own habits, and repays smaller steps.
constexpr int kShortStream = 2000;
/// The part of the weight that it asks for which a rule gets.
constexpr double kShortStreamStep = 0.4, kLongStreamStep = 0.25;
/// What a nat of description counts for: little, as steps are small and held-out points guard the whole.
constexpr double kAdditiveCostWeight = 0.25;
/// Nats of held-out loss that are too few to tell two models apart.
constexpr double kHeldOutSlack = 2;
/// Observations that pull a weight towards 0.
constexpr double kWeightPrior = 1;
constexpr double kLargestStep = 3;
constexpr int kAdditiveTries = 6;
constexpr int kProvenTries = 4;
/// A rule waits while another niche gains this many times as much.
constexpr double kMostGainRatio = 30;
constexpr int kLongestWait = 12;
/// One habit may take a rule for every outcome.
constexpr int kLeastRoomForHabits = 100;
constexpr int kHabitsPerGeneration = 4;
constexpr double kHabitStep = 0.8;
constexpr double kHabitCost = 1.5;
/// Nats that a rule without a condition must gain.
constexpr double kLeastBiasGain = 0.3;

/// An outcome that only ever opens a recording has no delay.
double usualDelayOf(const OutcomeCounts& overall) {
  const auto known = std::ranges::find_if(overall.delays, [](double delay) { return delay > 0; });
  return known != overall.delays.end() ? *known : 1;
}

Conjunction conditionOf(const HabitRule& rule) {
  Conjunction tests;
  tests.add(rule.test);
  return tests;
}

}  // namespace

AdditiveSearch::AdditiveSearch(Pool& pool, Bits fitted, const Training& training, const RuleOptions& options,
                               int maxRules, Random random)
    : pool_(pool),
      options_(options),
      overall_(training.base.overall),
      maxRules_(maxRules),
      step_(pool.examples.size() > kShortStream ? kLongStreamStep : kShortStreamStep),
      random_(random),
      breeder_(pool, random_, options.maxTests, kAdditiveCostWeight, true),
      everywhere_(bitsWhere(pool.examples.size(), [](int) { return true; })),
      training_(std::move(fitted)),
      heldOut_(everywhere_),
      totalOdds_(pool.examples.size(), 1),
      expected_(pool.examples.size()) {
  takeOut(heldOut_, training_);
  for (const int count : overall_.counts) {
    if (niches_.size() == kMostNiches || count < kLeastNicheCount) break;
    Niche& niche = niches_.emplace_back();
    niche.odds.assign(pool.examples.size(), static_cast<float>(1.0 * count / overall_.total));
    niche.offspring =
        static_cast<int>(std::ceil(options.population * std::sqrt(std::sqrt(1.0 * count / overall_.counts[0]))));
  }
  habits_ = habitsOf(pool, training.outcomes, static_cast<int>(niches_.size()), usualDelayOf(overall_));
  for (const Habit& habit : habits_) {
    for (const HabitRule& rule : habit) niches_[rule.outcome].proven.push_back(rule.test.quantity);
  }
  if (pool.examples.size() > kShortStream || maxRules < kLeastRoomForHabits || !breeder_.hasRoom({})) habits_.clear();
  guessingLoss_ = std::max(lossOver(training_), 1e-9);
  bestHeldOutLoss_ = lossOver(heldOut_);
}

double AdditiveSearch::lossOver(BitSpan points) const {
  double loss = 0;
  forEachPoint(points, [&](int point) {
    const int outcome = pool_.examples.outcomes[point];
    const double odds =
        outcome < niches_.size() ? niches_[outcome].odds[point] : 1.0 * overall_.counts[outcome] / overall_.total;
    loss -= std::log(odds / totalOdds_[point]);
  });
  return loss;
}

AdditiveSearch::Candidate AdditiveSearch::offspringIn(const Niche& niche) {
  const auto parent = [&] {
    return niche.candidates[tournamentAmong(niche.candidates.size(), options_.tournament, random_)].tests;
  };
  Conjunction child;
  const double draw = niche.candidates.empty() ? 0 : random_.uniform();
  if (draw < 0.25) {
    // Seeded from a point where the outcome came unexpected.
    int point = random_.pick(arrivals_);
    for (int attempt = 0; attempt < 8 && random_.chance(expected_[point]); ++attempt) point = random_.pick(arrivals_);
    const bool isProven = !niche.proven.empty() && random_.chance(0.5);
    breeder_.addTrueAt(child, isProven ? random_.pick(niche.proven) : breeder_.randomQuantity(), point);
  } else if (draw < 0.35 && !rules_.empty()) {
    child = random_.pick(rules_).tests;
  } else {
    child = parent();
  }
  if (draw > 0.9) {
    const Conjunction mate = parent();
    if (breeder_.hasRoom(child)) child.add(random_.pick(mate));
  }
  if (child.size() > 1 && (!breeder_.hasRoom(child) || random_.chance(0.6))) child.remove(random_.below(child.size()));
  std::vector<int> familiar;
  while (!niche.proven.empty() && familiar.size() < kProvenTries) familiar.push_back(random_.pick(niche.proven));
  const Evidence evidence = breeder_.grow(child, familiar, kAdditiveTries);
  return {child, breeder_.fitnessOf(child, evidence)};
}

void AdditiveSearch::keepFittest(Niche& niche, const std::vector<Candidate>& candidates) const {
  std::vector<double> fitness;
  fitness.reserve(candidates.size());
  for (const Candidate& candidate : candidates) fitness.push_back(candidate.fitness);
  niche.candidates.clear();
  for (const int index : largestFirst(fitness)) {
    const bool isNew = niche.candidates.empty() || niche.candidates.back().fitness != fitness[index];
    if (isNew && candidates[index].tests.size() > 0 && niche.candidates.size() < 2 + niche.offspring / 2) {
      niche.candidates.push_back(candidates[index]);
    }
  }
}

// Newton's step where little is wrong, and the ratio of the counts where the outcome is rare.
double AdditiveSearch::Demand::weight() const {
  const double ratio = (came + kWeightPrior) / (expected + kWeightPrior);
  return std::clamp(std::log(ratio) * (expected + kWeightPrior) / (variance + kWeightPrior), -kLargestStep,
                    kLargestStep);
}

Bits AdditiveSearch::firing(const Conjunction& tests, BitSpan among) {
  Bits fires(among.begin(), among.end());
  for (const PoolTest test : tests) keepOnly(fires, pool_.holds(test));
  return fires;
}

void AdditiveSearch::addDemand(const Conjunction& tests, int outcome, Demand& demand) {
  forEachPoint(firing(tests, training_), [&](int point) {
    const double probability = niches_[outcome].odds[point] / totalOdds_[point];
    demand.came += pool_.examples.outcomes[point] == outcome;
    demand.expected += probability;
    demand.variance += probability * (1 - probability);
  });
}

void AdditiveSearch::addWeight(const Conjunction& tests, int outcome, double weight) {
  const auto isSame = [&](const WeightedRule& known) { return known.outcome == outcome && known.tests == tests; };
  auto rule = std::ranges::find_if(rules_, isSame);
  if (rule == rules_.end()) {
    if (rules_.size() >= maxRules_) return;
    rule = rules_.insert(rule, {tests, outcome});
  }
  rule->weight += weight;
  const auto factor = static_cast<float>(std::exp(weight));
  std::vector<float>& odds = niches_[outcome].odds;
  forEachPoint(firing(tests, everywhere_), [&](int point) {
    totalOdds_[point] -= odds[point];
    totalOdds_[point] += odds[point] *= factor;
  });
}

double AdditiveSearch::adoptFittest(int outcome, double leastGain) {
  Niche& niche = niches_[outcome];
  if (niche.candidates.empty()) return 0;
  const Conjunction& tests = niche.candidates[0].tests;
  Demand demand, overall;
  addDemand(tests, outcome, demand);
  double gain = demand.gain();
  for (const PoolTest test : tests) gain -= kAdditiveCostWeight * pool_.costOf(test);
  if (gain <= leastGain) return gain;
  addWeight(tests, outcome, step_ * demand.weight());
  for (const PoolTest test : tests) niche.proven.push_back(test.quantity);
  addDemand({}, outcome, overall);
  if (overall.gain() > kLeastBiasGain) addWeight({}, outcome, overall.weight());
  return gain;
}

bool AdditiveSearch::adoptHabit() {
  const Habit* best = nullptr;
  Demand greatest;
  for (const Habit& habit : habits_) {
    Demand demand;
    for (const HabitRule& rule : habit) addDemand(conditionOf(rule), rule.outcome, demand);
    if (demand.gain() <= std::max(kHabitCost, greatest.gain())) continue;
    best = &habit;
    greatest = demand;
  }
  if (best == nullptr) return false;
  for (const HabitRule& rule : *best) addWeight(conditionOf(rule), rule.outcome, kHabitStep * greatest.weight());
  return true;
}

Job<> AdditiveSearch::evolveNiche(int outcome) {
  Niche& niche = niches_[outcome];
  arrivals_.clear();
  forEachPoint(training_, [&](int point) {
    expected_[point] = std::min(1.0F, niche.odds[point] / static_cast<float>(totalOdds_[point]));
    if (pool_.examples.outcomes[point] == outcome) arrivals_.push_back(point);
  });
  if (arrivals_.empty()) co_return;
  breeder_.aimAtSample(pool_.examples.outcomes, outcome, expected_, training_);
  std::vector<Candidate> candidates = niche.candidates;
  for (auto& [tests, fitness] : candidates) fitness = breeder_.fitnessOf(tests, breeder_.evidenceFor(tests));
  keepFittest(niche, candidates);
  for (int born = 1; born <= niche.offspring; ++born) {
    candidates.push_back(offspringIn(niche));
    // Offspring become parents within the generation, so that a condition can gain several tests in it.
    if (born % 8 == 0 || born == niche.offspring) {
      keepFittest(niche, candidates);
      candidates = niche.candidates;
    }
    if (born % 128 == 0) co_yield Progress{"evolving"};
  }
}

Job<bool> AdditiveSearch::breed() {
  for (int adopted = 0; adopted < kHabitsPerGeneration && adoptHabit(); ++adopted) co_yield Progress{"evolving"};
  double leadingGain = 0;
  for (int outcome = 0; outcome < niches_.size() && breeder_.hasRoom({}) && rules_.size() < maxRules_; ++outcome) {
    Niche& niche = niches_[outcome];
    const double leastGain = std::max(leadingGain, leadingGain_) / kMostGainRatio;
    if (generation_ < niche.wakes && niche.gain <= leastGain) continue;
    co_await evolveNiche(outcome);
    co_yield Progress{"evolving"};
    niche.gain = adoptFittest(outcome, leastGain);
    leadingGain = std::max(leadingGain, niche.gain);
    niche.failures = niche.gain > leastGain ? 0 : niche.failures + 1;
    niche.wakes = generation_ + std::min(kLongestWait, (1 << std::min(niche.failures, 8)) / 2);
  }
  leadingGain_ = leadingGain;
  ++generation_;
  const double gained = bestHeldOutLoss_ - lossOver(heldOut_);
  if (gained > -kHeldOutSlack) bestRules_ = rules_;
  if (gained <= 0) co_return false;
  bestHeldOutLoss_ -= gained;
  co_return gained > 2e-4 * bestHeldOutLoss_;
}

RuleSet AdditiveSearch::best() const {
  RuleSet set{Chooser::additive};
  for (const WeightedRule& weighted : bestRules_) {
    CoreRule& rule = set.rules.emplace_back(pool_.ruleOf(weighted.tests));
    rule.output = weighted.outcome;
    rule.weight = weighted.weight;
  }
  return set;
}

// An individual is the model with one candidate added.
Census AdditiveSearch::census() const {
  double size = 0;
  for (const WeightedRule& rule : rules_) size += rule.tests.size();
  Census census{{fitness()}, {size}};
  for (const Niche& niche : niches_) {
    for (const Candidate& candidate : niche.candidates) {
      census.fitness.push_back(std::min(1.0, census.fitness[0] + candidate.fitness / guessingLoss_));
      census.sizes.push_back(size + candidate.tests.size());
    }
  }
  return census;
}

}  // namespace tempolearn::rules
