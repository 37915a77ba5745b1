#include "tempolearn/rules/training/paper/paper_search.h"

#include <algorithm>

namespace tempolearn::rules {
namespace {

enum class PaperOperator : std::uint8_t { reproduce, remove, add, replace, crossOver };
constexpr double kFirstStageShares[] = {10, 10, 40, 40};
constexpr double kSecondStageShares[] = {10, 10, 10, 10, 60};
constexpr int kFirstStageGenerations = 5;
constexpr int kDeepestFirstTree = 3;
constexpr int kIndividualsPerStep = 500;

}  // namespace

int PaperSearch::Individual::size() const {
  int tests = 0;
  for (const auto& rule : rules) tests += rule->testCount();
  return tests;
}

PaperSearch::PaperSearch(const Examples& examples, const Interner& outcomes, const RuleOptions& options, Random random)
    : examples_(examples),
      options_(options),
      outcomes_(outcomes),
      random_(random),
      trees_(examples, outcomes_, options.maxTests, random_) {}

const PaperSearch::Individual& PaperSearch::tournament() {
  const Individual* winner = &random_.pick(population_);
  for (int entrant = 1; entrant < options_.tournament; ++entrant) {
    const Individual& rival = random_.pick(population_);
    if (rival.fitness > winner->fitness) winner = &rival;
  }
  return *winner;
}

void PaperSearch::addOffspring(std::vector<Individual>& offspring) {
  if (generation_ == 0) {
    const int ramp = static_cast<int>(offspring.size());
    const PaperRule rule = trees_.randomRule(1 + ramp / 2 % kDeepestFirstTree, ramp % 2 == 0);
    return offspring.push_back({{std::make_shared<PaperRule>(rule)}});
  }
  const auto chosen =
      static_cast<PaperOperator>(generation_ <= kFirstStageGenerations ? random_.weighted(kFirstStageShares)
                                                                       : random_.weighted(kSecondStageShares));
  Individual& child = offspring.emplace_back(tournament());
  const int place = someRuleOf(child);
  if (chosen == PaperOperator::reproduce) return;
  if (chosen == PaperOperator::remove) {
    if (child.rules.size() > 1) child.rules.erase(child.rules.begin() + place);
    return;
  }
  const Individual& mate = tournament();
  const int matePlace = someRuleOf(mate);
  if (chosen == PaperOperator::add) {
    if (child.rules.size() < std::min(options_.maxRules, kWordBits)) child.rules.push_back(mate.rules[matePlace]);
  } else if (chosen == PaperOperator::replace) {
    child.rules[place] = mate.rules[matePlace];
  } else {
    child.rules[place] = std::make_shared<PaperRule>(trees_.crossOver(*child.rules[place], *mate.rules[matePlace]));
  }
}

PaperFitness PaperSearch::moveWindows() {
  const int size = std::min(options_.window, examples_.size());
  const int training = random_.between(0, examples_.size() - size);
  const int test = random_.between(0, examples_.size() - size);
  const std::span points = examples_.points;
  const std::span outcomes = examples_.outcomes;
  trees_.loadWindows(points.subspan(training, size), points.subspan(test, size));
  return {outcomes.subspan(training, size), outcomes.subspan(test, size), outcomes_,
          static_cast<int>(examples_.stream->vocabulary().outputs.size())};
}

void PaperSearch::score(Individual& individual, const PaperFitness& fitness) {
  const std::size_t count = individual.rules.size();
  for (std::size_t at = 0; at < count; ++at) {
    PaperRule& rule = *individual.rules[at];
    if (rule.generation != generation_) rule.fires = trees_.match(rule);
    rule.generation = generation_;
    outputs_[at] = rule.output;
    fires_[at] = rule.fires;
  }
  individual.fitness = fitness.of(std::span(outputs_).first(count), std::span(fires_).first(count));
}

Job<bool> PaperSearch::breed() {
  const PaperFitness fitness = moveWindows();
  std::vector<Individual> offspring;
  offspring.reserve(options_.population);
  int champion = 0;
  for (int born = 0; born < options_.population; ++born) {
    addOffspring(offspring);
    score(offspring[born], fitness);
    const double lead = offspring[born].fitness - offspring[champion].fitness;
    if (lead > 0 || (lead == 0 && offspring[born].size() < offspring[champion].size())) champion = born;
    if (born % kIndividualsPerStep == 0) co_yield Progress{"evolving"};
  }
  population_ = std::move(offspring);
  champion_ = champion;
  ++generation_;
  const bool isProgress = this->fitness() > bestFitness_;
  bestFitness_ = std::max(bestFitness_, this->fitness());
  co_return isProgress;
}

RuleSet PaperSearch::best() const {
  RuleSet set{Chooser::paper};
  if (population_.empty()) return set;
  for (const auto& rule : population_[champion_].rules) set.rules.push_back(trees_.ruleOf(*rule));
  return set;
}

Census PaperSearch::census() const {
  Census census;
  for (const Individual& individual : population_) {
    census.fitness.push_back(individual.fitness);
    census.sizes.push_back(individual.size());
  }
  return census;
}

}  // namespace tempolearn::rules
