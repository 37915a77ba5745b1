#include "tempolearn/rules/training/search/rule_search.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "tempolearn/rules/training/search/plainer_tests.h"
#include "tempolearn/rules/training/search/tuning.h"

namespace tempolearn::rules {
namespace {

/// A generation shows this many of its candidates in full.
constexpr std::size_t kMostShownCandidates = 100;
constexpr int kDrawingTries = 16;

void countOutput(Features& features, const Condition& condition, BitSpan points, CoreRule& rule) {
  Bits fires;
  features.match(condition, points, fires);
  rule.seen.total = countOf(fires);
  rule.output =
      features.isOfAnyAction(condition) ? kAnyAction : commonestOutcome(features.examples().subset(fires)).first;
}

}  // namespace

RuleSearch::RuleSearch(Draft& draft, const RuleOptions& options, int maxRules, Random random)
    : draft_(draft),
      features_(draft.features()),
      options_(options),
      maxRules_(maxRules),
      random_(random),
      splits_(features_, draft.residuals()),
      best_(draft.scored()),
      guessingCost_(draft.guessingCost()),
      ratedCost_(best_.cost),
      markedCost_(best_.cost) {
  if (draft.rules().size() > 1) share_ = 1;
}

// Lists have their cheapest first. By Zipf's law, the first few dozen are drawn as often as the next few hundred.
int RuleSearch::drawFrom(int count) {
  const double drawn = kZipfOffset * std::expm1(random_.uniform() * std::log1p(count / kZipfOffset));
  return std::min(count - 1, static_cast<int>(drawn));
}

int RuleSearch::drawFeature(const Condition& beside, bool isOfAnyAction) {
  const int plain = features_.plainCount();
  if (isOfAnyAction) return plain + drawFrom(features_.size() - plain);
  // Features that differ only in their action or attribute cost the same, and so stand side by side.
  if (beside.size() > 0 && beside[0].feature < plain && random_.chance(kSiblingChance)) {
    const int feature = beside[random_.below(beside.size())].feature;
    return std::clamp(feature + random_.between(-4, 4), 0, plain - 1);
  }
  if (random_.chance(kReuseChance)) {
    const Condition& donor = drawParent();
    const int feature = donor.size() > 0 ? donor[random_.below(donor.size())].feature : plain;
    if (feature < plain) return feature;
  }
  return drawFrom(plain);
}

const Condition& RuleSearch::drawParent() {
  if (population_.empty() || (draft_.rules().size() > 1 && random_.chance(kAdoptedParentChance))) {
    return random_.pick(draft_.rules()).condition;
  }
  return population_[tournamentAmong(population_.size(), options_.tournament, random_)].condition;
}

bool RuleSearch::focusOn(const Condition& condition, bool forEachAction) {
  if (condition.size() >= options_.maxTests || features_.plainCount() == 0) return false;
  features_.match(condition, draft_.fitted(), fires_, forEachAction);
  return splits_.focus(fires_, share_, random_);
}

Condition RuleSearch::withRandomTest(const Condition& condition) {
  if (!focusOn(condition, false)) return condition;
  // Two tests that say nothing alone, as in a table, are mostly of attributes. Only chance can supply the first.
  const int attributeTries = random_.chance(0.5) ? kDrawingTries : 0;
  for (int tries = 0; tries < attributeTries + kDrawingTries; ++tries) {
    const int feature = drawFeature(condition, false);
    if (tries < attributeTries && features_.grammar().phrases[feature].leaf.attribute == 0) continue;
    if (const auto test = splits_.randomTest(feature, random_)) return condition.with(*test);
  }
  return condition;
}

Condition RuleSearch::withRandomCopy(Condition condition) {
  const int copies = static_cast<int>(features_.grammar().copies.size());
  condition.copy = copies == 0 || (condition.copy != kNone && random_.chance(0.5)) ? kNone : drawFrom(copies);
  return condition;
}

Condition RuleSearch::withBestTest(const Condition& condition, int firstFeature) {
  const int plain = features_.plainCount();
  const bool mayChange = draft_.abilities.anyAction && features_.size() > plain;
  const bool isOfAnyAction = features_.isOfAnyAction(condition);
  const bool becomesSo = !isOfAnyAction && mayChange && (firstFeature >= plain || random_.chance(kAnyActionChance));
  if (!focusOn(condition, becomesSo)) return condition;
  const int draws = static_cast<int>(std::clamp(kMutationWork / splits_.work(), kFewestDraws,
                                                kMostDraws * (draft_.abilities.losingRules ? kListDraws : 1)));
  Split best;
  for (int draw = 0; draw < draws; ++draw) {
    const bool drawsAnyAction = becomesSo || (isOfAnyAction && random_.chance(0.5));
    Split split =
        splits_.bestTest(draw == 0 && firstFeature != kNone ? firstFeature : drawFeature(condition, drawsAnyAction));
    if (split.score <= best.score || condition.has(split.test)) continue;
    split.score -= kDescriptionWeight * features_.costOf(split.test);
    if (split.score > best.score) best = split;
  }
  work_ += draws * splits_.work();
  return best.score > -kInfinity ? condition.with(best.test) : condition;
}

RuleSearch::Candidate RuleSearch::mutant(const Condition& parent) {
  Candidate child{parent, Variation::addedTest, {parent}};
  if (draft_.abilities.copies && random_.chance(kCopyChance)) {
    child.variation = Variation::changedOutput;
    child.condition = withRandomCopy(parent);
  } else if (parent.size() == 0 || (parent.size() < options_.maxTests && random_.chance(kAddingChance))) {
    child.condition = withBestTest(parent);
  } else {
    const int at = random_.below(parent.size());
    child.variation = Variation::droppedTest;
    child.condition = parent.without(at);
    if (parent.size() > 1 && random_.chance(kDroppingChance)) return child;
    child.variation = Variation::changedTest;
    child.condition = withBestTest(child.condition, random_.chance(0.5) ? parent[at].feature : kNone);
  }
  return child;
}

RuleSearch::Candidate RuleSearch::child(bool isNewcomer) {
  const double draw = isNewcomer ? 0 : random_.uniform();
  if (population_.empty() || draw < kNewcomerChance) {
    if (draft_.abilities.copies && random_.chance(kCopyChance)) return {withRandomCopy({})};
    const Condition first = withRandomTest({});
    if (random_.chance(0.4)) return {first};
    if (population_.empty()) return {withRandomTest(first)};
    return random_.chance(0.3) ? Candidate{withBestTest({})} : Candidate{withBestTest(first)};
  }
  const Condition parent = drawParent();
  const Condition donor = drawParent();
  if (draw >= kNewcomerChance + kCrossoverChance || donor.size() == 0) return mutant(parent);
  Condition kept = parent;
  if (parent.size() >= options_.maxTests || (parent.size() > 1 && random_.chance(0.5))) {
    kept = parent.without(random_.below(parent.size()));
  }
  return {kept.with(donor[random_.below(donor.size())]), Variation::crossover, {parent, donor}};
}

Job<> RuleSearch::rate(std::vector<Candidate>& candidates) {
  for (Candidate& candidate : candidates) {
    candidate.gain = draft_.gainOf(candidate.condition);
    if (isDue()) co_yield Progress{"evolving"};
  }
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::gain);
}

bool RuleSearch::isDue() {
  const double rating = 1.0 * features_.examples().size() * draft_.residuals().quads;
  return pace_.isDueAfter(std::exchange(work_, 0) + rating + 500);
}

// A test that cannot fail, or that the others imply, costs something and saves nothing, so this drops it. Any other
// gives way to a plainer one that does as well.
double RuleSearch::simplify(Condition& condition, double gain) {
  const auto takes = [&](const Condition& simpler) {
    const double simplerGain = draft_.gainOf(simpler);
    if (simplerGain < gain) return false;
    gain = simplerGain;
    condition = simpler;
    return true;
  };
  for (int at = condition.size() - 1; at >= 0 && condition.size() > 1; --at) takes(condition.without(at));
  for (int at = 0; at < condition.size() && !features_.isOfAnyAction(condition); ++at) {
    const Condition others = condition.without(at);
    features_.match(others, draft_.fitted(), fires_);
    for (const BinTest plainer : plainerTests(features_, condition[at], fires_)) {
      if (takes(others.with(plainer))) break;
    }
  }
  return gain;
}

// A list can settle on many rules that only a change of several at once would better.
void RuleSearch::ruin() {
  const double share = random_.uniform(0.3, 1);
  for (int rule = static_cast<int>(draft_.rules().size()) - 2; rule >= 0; --rule) {
    if (rule + 1 < draft_.rules().size() && random_.chance(share)) draft_.remove(rule);
  }
}

Job<> RuleSearch::revise() {
  std::vector<Condition> due;
  const double chance = std::max(kRevisedShare, kRevisedRules / static_cast<double>(draft_.rules().size()));
  for (const DraftRule& rule : draft_.rules()) {
    if (rule.condition.size() > 0 && random_.chance(std::min(chance, 0.5))) due.push_back(rule.condition);
  }
  for (const Condition& condition : due) {
    const auto found = std::ranges::find(draft_.rules(), condition, &DraftRule::condition);
    if (found == draft_.rules().end()) continue;
    DraftRule rule = draft_.remove(static_cast<int>(found - draft_.rules().begin()));
    Condition best = condition;
    double gain = draft_.gainOf(best);
    for (int tries = 0; tries < kRivals; ++tries) {
      const Condition rival = mutant(best).condition;
      const double rivalGain = rival == best || rival.size() == 0 ? gain : draft_.gainOf(rival);
      if (rivalGain <= gain) continue;
      gain = rivalGain;
      best = rival;
    }
    gain = simplify(best, gain);
    if (gain > 0 && best == condition) {
      draft_.putBack(std::move(rule));
    } else if (gain > 0) {
      draft_.add(best);
    }
    if (isDue()) co_yield Progress{"evolving"};
  }
}

Job<> RuleSearch::adopt() {
  const int size = static_cast<int>(draft_.rules().size());
  int room = std::min(maxRules_ - size, static_cast<int>(kFewestAdopted + kGrowth * size));
  const double bestGain = population_[0].gain;
  double leastGain = bestGain;
  for (Candidate& candidate : population_) {
    const bool isFirst = &candidate == population_.data();
    const double needed =
        isFirst && draft_.abilities.losingRules ? -guessingCost_ / 2 : std::max(0.0, kRunnerUpShare * bestGain);
    if (room <= 0 || candidate.gain <= needed) break;
    // A rule that was just adopted may have taken what this one would gain.
    const double gain = isFirst ? candidate.gain : draft_.gainOf(candidate.condition);
    if (gain <= std::max(needed, isFirst ? needed : kRunnerUpKept * candidate.gain)) continue;
    Condition condition = candidate.condition;
    leastGain = gain > 0 ? simplify(condition, gain) : gain;
    draft_.add(condition);
    candidate.isAdopted = true;
    --room;
    if (isDue()) co_yield Progress{"evolving"};
  }
  share_ = std::min(1.0, kClearGain / std::max(leastGain, 1.0));
}

Job<bool> RuleSearch::breed() {
  const bool isFirst = population_.empty();
  if (!isFirst) {
    if (draft_.abilities.losingRules && stale_ % kRuinPeriod == kRuinPeriod - 1) ruin();
    co_await revise();
    draft_.refit();
    if (population_[0].isAdopted && population_[0].gain < 0) population_.erase(population_.begin());
    population_.erase(std::ranges::unique(population_, {}, &Candidate::condition).begin(), population_.end());
    const auto keep = [&](double share) {
      population_.resize(std::min(population_.size(), std::max<std::size_t>(2, share * options_.population)));
    };
    // Small tournaments ask for weak selection, so they leave survival partly to chance too.
    if (const double share = 1.0 / options_.tournament; share > kSurvivingShare + 0.01) {
      keep(share);
      random_.shuffle(population_);
    }
    keep(kSurvivingShare);
    for (Candidate& survivor : population_) survivor = {survivor.condition, Variation::survivor};
    co_await rate(population_);
    ratedCost_ = draft_.cost();
  }
  std::vector<Candidate> children;
  std::set<Condition> known;
  for (const Candidate& survivor : population_) known.insert(survivor.condition);
  for (int repeats = 0; population_.size() + children.size() < options_.population;) {
    // A population that keeps breeding the same children gets newcomers instead.
    Candidate next = child(repeats > options_.population / 8);
    const bool isNew =
        (next.condition.size() > 0 || next.condition.copy != kNone) && known.insert(next.condition).second;
    if (isNew || ++repeats > options_.population) children.push_back(std::move(next));
    if (isDue()) co_yield Progress{"evolving"};
  }
  co_await rate(children);
  population_.insert(population_.end(), children.begin(), children.end());
  std::ranges::stable_sort(population_, std::greater(), &Candidate::gain);
  // The first generation is left as chance made it.
  if (isFirst) co_return true;

  co_await adopt();
  ScoredRules scored = draft_.scored();
  if (scored.cost < best_.cost) best_ = std::move(scored);
  stale_ = best_.cost < markedCost_ * (1 - kLeastProgress) ? 0 : stale_ + 1;
  if (stale_ == 0) markedCost_ = best_.cost;
  co_return stale_ == 0;
}

Census RuleSearch::census() const {
  // The best model so far counts as a member, and a candidate as the model that it would make.
  Census census{{fitness()}, {0}};
  for (const DraftRule& rule : best_.rules) census.sizes[0] += rule.condition.size();
  double tests = 0;
  for (const DraftRule& rule : draft_.rules()) tests += rule.condition.size();
  const std::size_t stride = (population_.size() + kMostShownCandidates - 1) / kMostShownCandidates;
  for (std::size_t at = 0; at < population_.size(); ++at) {
    const Candidate& candidate = population_[at];
    const double reached = fitnessAt(ratedCost_ - candidate.gain);
    if (at + 1 < population_.size()) {
      census.fitness.push_back(std::min(reached, fitness()));
      census.sizes.push_back(tests + candidate.condition.size());
    }
    if (at % stride != 0 && !candidate.isAdopted) continue;
    CoreCandidate& shown = census.candidates.emplace_back(features_.ruleOf(candidate.condition), candidate.variation);
    countOutput(features_, candidate.condition, draft_.fitted(), shown.rule);
    for (const Condition& parent : candidate.parents) shown.parents.push_back(features_.ruleOf(parent));
    shown.fitness = reached;
    shown.gain = std::isfinite(candidate.gain) ? candidate.gain : 0;
    shown.isAdopted = candidate.isAdopted;
  }
  return census;
}

}  // namespace tempolearn::rules
