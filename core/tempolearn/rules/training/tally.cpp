#include "tempolearn/rules/training/tally.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "tempolearn/common/order.h"
#include "tempolearn/data/sorting.h"
#include "tempolearn/data/time.h"
#include "tempolearn/rules/model/context_chooser.h"

namespace tempolearn::rules {
namespace {

constexpr std::size_t kMostListedOutcomes = 100;
constexpr std::size_t kMostDelays = 1001;

/// Counts outcomes in any number of numbered situations.
class Counter {
 public:
  void countSituation(int situation) {
    if (situation >= totals_.size()) {
      totals_.resize(situation + 1);
      cellsOf_.resize(situation + 1);
    }
    ++totals_[situation];
  }

  void countOutcome(int situation, int outcome, const Point& point) {
    const int cell = cells_.intern(std::array{1.0 * situation, 1.0 * outcome});
    if (cell == counts_.size()) {
      counts_.push_back(0);
      delays_.resize(cell + 1);
      cellsOf_[situation].push_back(cell);
    }
    ++counts_[cell];
    if (point.hasHistory() && delays_[cell].size() < kMostDelays)
      delays_[cell].push_back(snapTime(point.time - point.now));
  }

  OutcomeCounts take(int situation, std::size_t most = kMostListedOutcomes) {
    if (situation >= totals_.size()) return {};
    OutcomeCounts seen{totals_[situation]};
    std::vector<int>& cells = cellsOf_[situation];
    const auto outcomeOf = [&](int cell) { return static_cast<int>(cells_.key(cell)[1]); };
    sortBy(cells, outcomeOf);
    sortBy(cells, [&](int cell) { return -counts_[cell]; });
    for (const int cell : std::span(cells).first(std::min(most, cells.size()))) {
      std::vector<double>& delays = delays_[cell];
      std::sort(delays.data(), delays.data() + delays.size());
      seen.outcomes.push_back(outcomeOf(cell));
      seen.counts.push_back(counts_[cell]);
      seen.delays.push_back(delays.empty() ? kMissing : delays[(delays.size() - 1) / 2]);
    }
    return seen;
  }

 private:
  Interner cells_;
  std::vector<int> totals_, counts_;
  std::vector<std::vector<int>> cellsOf_;
  std::vector<std::vector<double>> delays_;
};

class RuleTally {
 public:
  RuleTally(RuleSet& set, const Stream& stream, Outcomes& outcomes)
      : set_(set), stream_(stream), outcomes_(outcomes), chooser_(set, stream.vocabulary(), outcomes, 0) {
    for (const CoreRule& rule : set.rules) outputs_.push_back(rule.output);
  }

  void count(std::span<const Point> block, const int* outcomes) {
    chooser_.load(stream_, block);
    for (int place = 0; place < block.size(); ++place) {
      if (!block[place].hasHistory()) continue;
      std::vector<int> fired;
      for (const RuleInstance* instance : chooser_.fired(place)) fired.push_back(instance->rule);
      const int outcome = outcomes[place];
      for (const int rule : fired) rules_.countSituation(rule);
      if (set_.chooser == Chooser::paper) {
        countContext(fired, outcome, block[place]);
        continue;
      }
      for (const int rule : fired) {
        if (set_.chooser == Chooser::ordered) {
          rules_.countOutcome(rule, asSeenBy(rule, outcome, place), block[place]);
        } else if (outputs_[rule] == outcome) {
          rules_.countOutcome(rule, outcome, block[place]);
        }
      }
    }
  }

  void finish() {
    for (int index = 0; index < set_.rules.size(); ++index) {
      CoreRule& rule = set_.rules[index];
      rule.seen = rules_.take(index);
      if (rule.seen.outcomes.empty()) continue;
      rule.output = rule.seen.outcomes[0];
      rule.right = rule.seen.counts[0];
    }
    std::vector<CoreContext> contexts(contextIds_.size());
    std::vector<double> totals;
    for (int id = 0; id < contexts.size(); ++id) {
      contexts[id].rules.assign(contextIds_.key(id).begin(), contextIds_.key(id).end());
      contexts[id].seen = contexts_.take(id);
      totals.push_back(contexts[id].seen.total);
    }
    for (const int id : largestFirst(totals)) set_.contexts.push_back(std::move(contexts[id]));
  }

 private:
  int asSeenBy(int rule, int outcome, int place) {
    const std::vector<RuleCopy>& copies = set_.rules[rule].copies;
    return copies.empty()
               ? outcome
               : outcomes_.generalise(outcome, stream_, copies, chooser_.binding(*chooser_.fired(place)[0], place));
  }

  void countContext(const std::vector<int>& fired, int outcome, const Point& point) {
    const std::vector<int> parts = outcomes_.partsOf(outcome, static_cast<int>(stream_.vocabulary().outputs.size()));
    for (const int rule : fired) {
      if (std::ranges::count(parts, outputs_[rule]) > 0) rules_.countOutcome(rule, outputs_[rule], point);
    }
    const int context = contextIds_.intern(std::vector<double>(fired.begin(), fired.end()));
    contexts_.countSituation(context);
    if (canSupply(parts, outputs_, contextOf(fired))) contexts_.countOutcome(context, outcome, point);
  }

  RuleSet& set_;
  const Stream& stream_;
  Outcomes& outcomes_;
  ContextChooser chooser_;
  std::vector<int> outputs_;
  Interner contextIds_;
  Counter rules_, contexts_;
};

}  // namespace

OutcomeCounts countOutcomes(const Examples& examples, BitSpan chosen) {
  Counter counter;
  forEachPoint(chosen, [&](int at) {
    counter.countSituation(0);
    counter.countOutcome(0, examples.outcomes[at], examples.points[at]);
  });
  return counter.take(0, examples.points.size());
}

Job<RuleSet> tally(RuleSet set, const Examples& examples, Outcomes& outcomes) {
  RuleTally counts(set, *examples.stream, outcomes);
  for (int first = 0; first < examples.size(); first += kWordBits) {
    counts.count(examples.block(first), &examples.outcomes[first]);
    if (first % (8 * kWordBits) == 0) co_yield Progress{"counting", 1.0 * first / examples.size()};
  }
  counts.finish();
  co_return set;
}

}  // namespace tempolearn::rules
