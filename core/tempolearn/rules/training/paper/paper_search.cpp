#include "tempolearn/rules/training/paper/paper_search.h"

#include <algorithm>

namespace tempolearn::rules {
namespace {

constexpr int kFirstStageGenerations = 5;
/// In connectives. With a test and its terminals below them, that is five levels.
constexpr int kDeepestFirstTree = 3;
constexpr int kIndividualsPerStep = 500;

}  // namespace

PaperOperator operatorFor(int generation, int place, int population) {
  using enum PaperOperator;
  constexpr std::array kFirstStage = {reproduce, remove, add, add, add, add, replace, replace, replace, replace};
  constexpr std::array kSecondStage = {reproduce, remove,    add,       replace,   crossOver,
                                       crossOver, crossOver, crossOver, crossOver, crossOver};
  const int tenth = 10 * place / population;
  return generation <= kFirstStageGenerations ? kFirstStage[tenth] : kSecondStage[tenth];
}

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
  const int born = static_cast<int>(offspring.size());
  if (generation_ == 0) {
    const PaperRule rule = trees_.randomRule(1 + born / 2 % kDeepestFirstTree, born % 2 == 0);
    return offspring.push_back({{std::make_shared<PaperRule>(rule)}});
  }
  const PaperOperator chosen = operatorFor(generation_, born, options_.population);
  Individual& child = offspring.emplace_back(tournament());
  if (chosen == PaperOperator::reproduce) return;
  const int place = someRuleOf(child);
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
    auto [first, second] = trees_.crossOver(*child.rules[place], *mate.rules[matePlace]);
    child.rules[place] = std::make_shared<PaperRule>(std::move(first));
    if (born + 1 == options_.population) return;
    offspring.emplace_back(mate).rules[matePlace] = std::make_shared<PaperRule>(std::move(second));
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
    if (born == offspring.size()) addOffspring(offspring);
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
