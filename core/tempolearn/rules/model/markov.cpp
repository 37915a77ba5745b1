#include "tempolearn/rules/model/markov.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/common/lists.h"
#include "tempolearn/data/sorting.h"

namespace tempolearn::rules {
namespace {

constexpr int kHighestOrder = 5;
constexpr int kMostOutcomesInContext = 48;
constexpr std::array kEscapes = {0.5, 1.0, 2.0, 4.0, 8.0};

bool isRemembered(const RuleVocabulary& vocabulary, int attribute) {
  return vocabulary.types[attribute] == AttributeType::category ||
         std::ranges::count(vocabulary.outputs, attribute) > 0;
}

std::vector<int> rememberedAttributes(const RuleVocabulary& vocabulary) {
  std::vector<int> attributes = indicesBelow(vocabulary.width());
  std::erase_if(attributes, [&](int attribute) { return !isRemembered(vocabulary, attribute); });
  return attributes;
}

/// Makes the key of a context that reaches one interval further back than `shorter`. Where the history has run out,
/// the key holds only missing values.
void extendContext(const Stream& stream, const Point& point, std::span<const int> attributes, int order, int shorter,
                   std::vector<double>& key) {
  const int interval = point.known - order >= point.first ? point.known - order : kNone;
  key.assign(1, shorter);
  for (const int attribute : attributes) key.push_back(stream.value(interval, attribute));
}

struct MarkovCounts {
  struct Context {
    int order = 0, total = 0;
    std::vector<int> pairs;
  };
  const Stream& stream;
  std::vector<int> attributes = rememberedAttributes(stream.vocabulary());
  int highestOrder = std::min(kHighestOrder, stream.vocabulary().horizon);
  std::vector<double> key;
  Interner keys, pairs;
  std::vector<Context> contexts;
  std::vector<int> pairCounts;
  /// For each order, the loss with each escape.
  std::array<double, (kHighestOrder + 1) * kEscapes.size()> losses{};

  /// Scores each order's prediction of the outcome, and then counts it.
  void observe(const Point& point, int outcome, double frequency) {
    std::array<double, kEscapes.size()> probabilities;
    probabilities.fill(frequency);
    for (std::size_t at = 0; at < kEscapes.size(); ++at) losses[at] -= std::log(frequency);
    for (int order = 1, id = kNone; order <= highestOrder; ++order) {
      extendContext(stream, point, attributes, order, id, key);
      id = keys.intern(key);
      if (id == contexts.size()) contexts.push_back({order});
      Context& context = contexts[id];
      const int pair = pairs.intern(std::array{1.0 * id, 1.0 * outcome});
      pairCounts.resize(pairs.size());
      for (std::size_t at = 0; at < kEscapes.size(); ++at) {
        const double lent = kEscapes[at] * static_cast<double>(context.pairs.size());
        double& probability = probabilities[at];
        if (context.total > 0) probability = (pairCounts[pair] + lent * probability) / (context.total + lent);
        losses[order * kEscapes.size() + at] -= std::log(probability);
      }
      if (pairCounts[pair]++ == 0) context.pairs.push_back(pair);
      ++context.total;
    }
  }

  MarkovTable bestTable(int leastTotal) {
    const auto tried = std::span(losses).first((highestOrder + 1) * kEscapes.size());
    const std::size_t best = std::ranges::min_element(tried) - tried.begin();
    MarkovTable table{static_cast<int>(best / kEscapes.size()), kEscapes[best % kEscapes.size()]};
    std::vector<int> places(contexts.size());
    for (int id = 0; id < contexts.size(); ++id) {
      Context& context = contexts[id];
      if (context.order > table.order || context.total < leastTotal) continue;
      places[id] = static_cast<int>(table.totals.size());
      const Interner::Key known = keys.key(id);
      table.contexts.push_back(known[0] == kNone ? kNone : places[static_cast<int>(known[0])]);
      for (const double value : known.subspan(1)) table.contexts.push_back(value);
      sortBy(context.pairs, [&](int pair) { return -pairCounts[pair]; });
      if (context.pairs.size() > kMostOutcomesInContext) context.pairs.resize(kMostOutcomesInContext);
      for (const int pair : context.pairs) {
        table.outcomes.push_back(static_cast<int>(pairs.key(pair)[1]));
        table.counts.push_back(pairCounts[pair]);
      }
      table.totals.push_back(context.total);
      table.offsets.push_back(static_cast<int>(table.outcomes.size()));
    }
    return table;
  }
};

}  // namespace

Job<MarkovTable> fitMarkov(const Examples& examples, const OutcomeCounts& overall) {
  const Forecast frequencies(overall);
  MarkovCounts counts{*examples.stream};
  for (int at = 0; at < examples.size(); ++at) {
    counts.observe(examples.points[at], examples.outcomes[at], frequencies.smoothed(examples.outcomes[at]));
    if (at % 4096 == 4095) co_yield Progress{"counting", 1.0 * at / examples.size()};
  }
  // In a long stream, contexts that occurred once are most of the table and little of its worth.
  co_return counts.bestTable(examples.size() > 5000 ? 2 : 1);
}

Markov::Markov(const MarkovTable& table, const RuleVocabulary& vocabulary, int outcomeCount)
    : table_(table), attributes_(rememberedAttributes(vocabulary)) {
  const std::size_t width = 1 + attributes_.size();
  const std::size_t count = table.totals.size();
  bool isSound = table.escape > 0 && std::isfinite(table.escape) && table.order >= 0 &&
                 table.order <= vocabulary.horizon && table.contexts.size() == count * width &&
                 table.offsets.size() == count + 1 && table.offsets[0] == 0 && std::ranges::is_sorted(table.offsets) &&
                 table.offsets.back() == table.outcomes.size() && table.counts.size() == table.outcomes.size();
  for (std::size_t context = 0; isSound && context < count; ++context) {
    double left = table.totals[context];
    isSound = left > 0 && contexts_.intern(std::span(table.contexts).subspan(context * width, width)) == context;
    for (int at = table.offsets[context]; at < table.offsets[context + 1]; ++at) {
      left -= table.counts[at];
      isSound =
          isSound && table.counts[at] > 0 && left >= 0 && table.outcomes[at] >= 0 && table.outcomes[at] < outcomeCount;
    }
  }
  requireModel(isSound, "its Markov table does not add up");
}

void Markov::predict(const Stream& stream, const Point& point, Forecast& forecast) {
  forecast.reset();
  for (int order = 1, context = kNone; order <= table_.order; ++order) {
    extendContext(stream, point, attributes_, order, context, key_);
    context = contexts_.find(key_);
    if (context == kNone) return;
    const int first = table_.offsets[context], size = table_.offsets[context + 1] - first;
    forecast.blend(std::span(table_.outcomes).subspan(first, size), std::span(table_.counts).subspan(first, size),
                   table_.totals[context] + table_.escape * size);
  }
}

}  // namespace tempolearn::rules
