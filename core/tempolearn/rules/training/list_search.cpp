#include "tempolearn/rules/training/list_search.h"

#include "tempolearn/rules/model/ranking.h"

namespace tempolearn::rules {
namespace {

constexpr double kSameCost = 1e-6;
/// A smaller share of the cost is no reason to go on.
constexpr double kLeastListProgress = 1e-3;
/// A list that by then has this many rules, and still makes most of the mistakes of guessing, has no simple law to
/// find.
constexpr int kProbationGenerations = 3;
constexpr int kMostRulesOnProbation = 5;
/// Polishing seldom takes more than this off the cost of a table.
constexpr double kTableSlack = 15;
/// Offspring times points in one step of the job.
constexpr int kListWorkPerStep = 50000;

}  // namespace

ListSearch::ListSearch(Pool& pool, Bits training, const RuleOptions& options, Random random)
    : pool_(pool),
      options_(options),
      random_(random),
      scorer_(pool, std::move(training)),
      variation_(pool, scorer_, random_, options) {
  scorer_.score(guessing_);
  population_.push_back(guessing_);
}

void ListSearch::keepFittest(std::vector<RuleList> offspring) {
  for (RuleList& parent : population_) offspring.push_back(std::move(parent));
  population_.clear();
  std::vector<double> savings;
  savings.reserve(offspring.size());
  for (const RuleList& list : offspring) savings.push_back(-list.cost);
  for (const int index : largestFirst(savings)) {
    if (population_.size() == options_.population) break;
    if (population_.empty() || offspring[index].cost > population_.back().cost + kSameCost) {
      population_.push_back(std::move(offspring[index]));
    }
  }
}

/// Takes the neighbour if it is better, and otherwise turns it back into the list.
bool ListSearch::improve(RuleList& list, RuleList& neighbour) {
  scorer_.score(neighbour);
  const bool isBetter = neighbour.cost < list.cost - kSameCost;
  (isBetter ? list : neighbour) = isBetter ? neighbour : list;
  return isBetter;
}

bool ListSearch::polishRule(RuleList& list, int place) {
  RuleList neighbour = list;
  for (int copy = kNone; copy < static_cast<int>(pool_.copies.size()); ++copy) {
    neighbour.rules[place].copy = copy;
    if (improve(list, neighbour)) return true;
  }
  const int last = static_cast<int>(list.rules.size()) - 1;
  if (place == last) return false;
  neighbour.rules.erase(neighbour.rules.begin() + place);
  if (improve(list, neighbour)) return true;
  for (int test = list.rules[place].tests.size() - 1; test >= kNone; --test) {
    if (test != kNone) {
      neighbour.rules[place].tests.remove(test);
      if (improve(list, neighbour)) return true;
      variation_.factorOut(neighbour, list.rules[place].tests[test]);
      if (improve(list, neighbour)) return true;
    }
    variation_.regrow(neighbour, place, test, true);
    if (improve(list, neighbour)) return true;
  }
  for (int to = std::max(0, place - 8); to < std::min(last, place + 8); ++to) {
    ListVariation::move(neighbour, place, to);
    if (improve(list, neighbour)) return true;
  }
  return false;
}

Job<> ListSearch::polish(RuleList& list) {
  for (int place = 0; place < list.rules.size();) {
    if (!polishRule(list, place)) ++place;
    co_yield Progress{"evolving"};
  }
}

bool ListSearch::beatsGuessing() const {
  // The search gives laws the benefit of the doubt, and in a short stream discounts their cost. A verdict must not.
  constexpr double kLuck = 3;
  return population_[0].cost < guessing_.cost - kChanceCost - kLuck;
}

bool ListSearch::isPromising() const {
  return options_.chooser == Chooser::ordered || generation_ <= kProbationGenerations ||
         population_[0].rules.size() <= kMostRulesOnProbation || 2 * population_[0].misses <= guessing_.misses;
}

Job<bool> ListSearch::breed() {
  const double before = population_[0].cost;
  const auto parent = [&]() -> const RuleList& {
    return population_[tournamentAmong(population_.size(), options_.tournament, random_)];
  };
  std::vector<RuleList> offspring;
  for (int work = 0; offspring.size() < options_.population;) {
    RuleList& child = offspring.emplace_back(parent());
    if (generation_ == 0) {
      variation_.seedRule(child);
    } else {
      variation_.vary(child, parent());
    }
    scorer_.score(child);
    // Two steps at once can cross a dip in fitness.
    if (generation_ > 0 && random_.chance(0.3)) {
      variation_.vary(child, parent());
      scorer_.score(child);
    }
    work += pool_.examples.size() + 100;
    if (work < kListWorkPerStep) continue;
    work = 0;
    co_yield Progress{"evolving"};
  }
  keepFittest(std::move(offspring));

  const bool isLast = ++generation_ > options_.generations;
  const auto hasGained = [&] { return population_[0].cost < before - kLeastListProgress * guessing_.cost; };
  if (!isPromising()) co_return false;
  if ((isLast || !hasGained()) && population_[0].cost < polishedCost_) {
    RuleList champion = population_[0];
    co_await polish(champion);
    RuleList table = champion;
    if (variation_.tabulateWorst(table) && table.cost < champion.cost + kTableSlack) co_await polish(table);
    polishedCost_ = population_[0].cost;
    keepFittest({champion, table});
  }
  co_return hasGained();
}

RuleSet ListSearch::best() const {
  RuleSet set{Chooser::ordered};
  for (const ListRule& rule : population_[0].rules) set.rules.push_back(pool_.ruleOf(rule.tests, rule.copy));
  return set;
}

Census ListSearch::census() const {
  Census census;
  for (const RuleList& list : population_) {
    census.fitness.push_back(fitnessOf(list));
    double& size = census.sizes.emplace_back();
    for (const ListRule& rule : list.rules) size += rule.tests.size();
  }
  return census;
}

}  // namespace tempolearn::rules
