#include "tempolearn/rules/training/grammar.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/lists.h"
#include "tempolearn/rules/model/ranking.h"

namespace tempolearn::rules {
namespace {

using enum RuleNodeType;

constexpr std::size_t kMostActions = 48;
constexpr std::size_t kMostFilters = 48;
constexpr std::size_t kMostFilterValues = 16;
constexpr int kMostPairPhrases = 16000;
constexpr int kMostCopiedReferences = 24;
/// Comparing different attributes is only offered among this many.
constexpr std::size_t kMostCrossedAttributes = 6;
constexpr double kRankCost = 0.6;
constexpr double kCrossingCost = 2;
/// Relating the latest event to the latest of some action is mostly a roundabout way to say what that event is.
constexpr double kMixedKindsCost = 2;

struct PricedType {
  RuleNodeType type;
  double cost;
};

constexpr PricedType kTimeOfOne[] = {{ongoing, 1.5}, {leaving, 2},    {entering, 2}, {existing, 2.5}, {left, 2.5},
                                     {present, 2},   {sinceStart, 2}, {sinceEnd, 2}, {duration, 2}};
constexpr PricedType kTimeOfTwo[] = {{relation, 1.5},    {startOrder, 1.5}, {intersects, 2.5}, {endOrder, 2.5},
                                     {durationOrder, 3}, {startGap, 3},     {gap, 3}};
constexpr PricedType kNumbersOfTwo[] = {{order, 1}, {sum, 2.5}, {spread, 2.5}, {difference, 3}};

/// The commonest values of an attribute among some intervals, and how many values there are.
struct CommonValues {
  std::vector<double> values, counts;

  CommonValues(const Stream& stream, std::span<const int> intervals, int attribute) {
    Interner ids;
    std::vector<double> tallies;
    for (const int interval : intervals) {
      const double value = stream.value(interval, attribute);
      if (std::isnan(value)) continue;
      const int id = ids.intern({&value, 1});
      tallies.resize(ids.size());
      ++tallies[id];
    }
    for (const int id : largestFirst(tallies)) {
      values.push_back(ids.key(id)[0]);
      counts.push_back(tallies[id]);
    }
  }
};

class GrammarBuilder {
 public:
  explicit GrammarBuilder(const Examples& examples)
      : stream_(*examples.stream),
        vocabulary_(stream_.vocabulary()),
        attributeCost_(0.5 * std::log(vocabulary_.width())) {
    // The intervals just before the points are those that rules will meet.
    for (int next = 0; const Point& point : examples.points) {
      for (next = std::max(next, point.known - 64); next < point.known; ++next) intervals_.push_back(next);
    }
  }

  Grammar build() {
    addKinds();
    std::vector<Reference> references;
    for (int kind = 0; kind < grammar_.kinds.size(); ++kind) {
      for (int rank = 0; rank < grammar_.kinds[kind].depth; ++rank) references.push_back({kind, rank});
    }
    if (vocabulary_.dates) add({.type = timeOfDay}, 1, {}, {});
    for (const Reference reference : references) addPhrasesOfOne(reference);
    addPhrasesOfPairs(references);
    addCopies(references);
    keepCheapestFirst(grammar_.phrases);
    keepCheapestFirst(grammar_.copies);
    return std::move(grammar_);
  }

 private:
  template <class Item>
  static void keepCheapestFirst(std::vector<Item>& items) {
    std::vector<double> savings;
    savings.reserve(items.size());
    for (const Item& item : items) savings.push_back(-item.cost);
    const std::vector<Item> unsorted = items;
    for (int place = 0; const int index : largestFirst(savings)) items[place++] = unsorted[index];
  }

  std::vector<int> attributesOf(std::span<const int> intervals) const {
    std::vector<int> attributes = indicesBelow(vocabulary_.width());
    std::erase_if(attributes, [&](int index) {
      return std::ranges::all_of(intervals, [&](int interval) { return std::isnan(stream_.value(interval, index)); });
    });
    return attributes;
  }

  void addKinds() {
    const CommonValues actions(stream_, intervals_, 0);
    const int horizon = vocabulary_.horizon;
    const bool isOneAction = actions.values.size() == 1;
    // Kind 0 is always that of all intervals; with one action, that action's kind takes its place in rules.
    grammar_.kinds.push_back({{}, 1.2, isOneAction ? 0 : horizon, attributesOf(intervals_)});
    std::vector<Kind> filtered;
    std::vector<int> owners(vocabulary_.width());
    for (std::size_t at = 0; at < std::min(kMostActions, actions.values.size()); ++at) {
      const double action = actions.values[at];
      std::vector<int> intervals = intervals_;
      std::erase_if(intervals, [&](int interval) { return stream_.value(interval, 0) != action; });
      Kind kind{{.action = static_cast<int>(action)},
                0.3 + 0.7 * std::log(actions.values.size()),
                actions.values.size() <= 4 ? horizon : std::min(horizon, 3),
                attributesOf(intervals)};
      std::erase(kind.attributes, 0);
      addFilters(kind, intervals, filtered);
      grammar_.kinds.push_back(kind);
      for (const int index : kind.attributes) ++owners[index];
    }
    // If only cards have a colour, rules should speak of the colour of a card and not of an event.
    std::erase_if(grammar_.kinds[0].attributes, [&](int index) { return owners[index] == 1; });
    keepCheapestFirst(filtered);
    for (std::size_t at = 0; at < std::min(kMostFilters, filtered.size()); ++at) grammar_.kinds.push_back(filtered[at]);
  }

  void addFilters(const Kind& parent, std::span<const int> intervals, std::vector<Kind>& filtered) const {
    for (const int index : parent.attributes) {
      if (vocabulary_.types[index] == AttributeType::label) continue;
      const CommonValues common(stream_, intervals, index);
      const std::size_t count = common.values.size();
      if (count < 2 || count > (vocabulary_.isNumeric(index) ? 4 : kMostFilterValues)) continue;
      for (std::size_t at = 0; at < count && common.counts[at] >= 3; ++at) {
        Kind kind{{parent.variable.action, index, common.values[at]},
                  parent.cost + attributeCost_ + 0.7 * std::log(count),
                  std::min(vocabulary_.horizon, 2),
                  parent.attributes};
        std::erase(kind.attributes, index);
        filtered.push_back(kind);
      }
    }
  }

  double costOf(Reference reference) const { return grammar_.kinds[reference.kind].cost + kRankCost * reference.rank; }

  /// Naming one kind half names its siblings, such as the other player's cards.
  double kindCostOf(Reference first, Reference second) const {
    const Kind &a = grammar_.kinds[first.kind], &b = grammar_.kinds[second.kind];
    if (first.kind == second.kind) return a.cost;

    const bool areSiblings = a.variable.action == b.variable.action && a.variable.attribute == b.variable.attribute;
    return a.cost + (areSiblings ? 0.3 : 1) * b.cost;
  }

  void add(const RuleNode& leaf, double cost, Reference first, Reference second) {
    if (leaf.variableCount() > 0) cost += kRankCost * first.rank;
    // The interval just before another of its kind is the usual one to compare it with.
    const int skipped = first.kind == second.kind ? std::abs(first.rank - second.rank) - 1 : second.rank;
    if (leaf.variableCount() > 1) cost += kRankCost * skipped;
    if ((first.kind == 0) != (second.kind == 0)) cost += kMixedKindsCost;
    grammar_.phrases.push_back({leaf, {first, second}, cost, cost + kindCostOf(first, second)});
  }

  void addPhrasesOfOne(Reference reference) {
    for (const auto [type, cost] : kTimeOfOne) add({.type = type}, cost, reference, reference);
    for (const int index : grammar_.kinds[reference.kind].attributes) {
      if (vocabulary_.types[index] == AttributeType::label) continue;
      add({.type = attribute, .attribute = index}, 0.5 + (index > 0 ? attributeCost_ : 0), reference, reference);
      if (vocabulary_.isNumeric(index))
        add({.type = odd, .attribute = index}, 3 + attributeCost_, reference, reference);
    }
  }

  void addComparisons(int one, int other, Reference earlier, Reference later) {
    if (vocabulary_.isNumeric(one) != vocabulary_.isNumeric(other)) return;
    const double cost = attributeCost_ + (one == other ? 0 : kCrossingCost);
    RuleNode leaf{.type = same, .attribute = one, .otherAttribute = other};
    add(leaf, cost + (one == 0 ? 2 : 0.5), earlier, later);
    if (!vocabulary_.isNumeric(one)) return;
    for (const PricedType& priced : kNumbersOfTwo) {
      leaf.type = priced.type;
      add(leaf, cost + priced.cost, earlier, later);
    }
  }

  void addPhrasesOfTwo(Reference earlier, Reference later) {
    for (const auto [type, cost] : kTimeOfTwo) add({.type = type}, cost, earlier, later);
    if (earlier.kind != later.kind) add({.type = gap}, 3, later, earlier);
    const std::vector<int>&these = grammar_.kinds[earlier.kind].attributes,
          &those = grammar_.kinds[later.kind].attributes;
    const bool mayCross = std::max(these.size(), those.size()) <= kMostCrossedAttributes;
    for (const int one : these) {
      for (const int other : those) {
        if (one == other || mayCross) addComparisons(one, other, earlier, later);
      }
    }
    if (const std::vector<int>& position = vocabulary_.position; !position.empty()) {
      add({.type = distance, .attribute = position[0], .otherAttribute = position[1]}, 1, earlier, later);
    }
  }

  void addPhrasesOfPairs(const std::vector<Reference>& references) {
    const int count = static_cast<int>(references.size());
    std::vector<double> savings(references.size() * references.size(), -kInfinity);
    for (int second = 0; second < count; ++second) {
      for (int first = 0; first < second; ++first) {
        const Reference a = references[first], b = references[second];
        savings[first * count + second] = -kindCostOf(a, b) - kRankCost * (a.rank + b.rank);
      }
    }
    const std::size_t limit = grammar_.phrases.size() + kMostPairPhrases;
    for (const int pair : largestFirst(savings, count * (count - 1) / 2)) {
      const Reference a = references[pair / count], b = references[pair % count];
      if (grammar_.phrases.size() >= limit) return;
      addPhrasesOfTwo(a.kind == b.kind ? b : a, a.kind == b.kind ? a : b);
    }
  }

  void addCopies(const std::vector<Reference>& references) {
    std::vector<double> savings;
    savings.reserve(references.size());
    for (const Reference reference : references) savings.push_back(-costOf(reference));
    for (const int index : largestFirst(savings, kMostCopiedReferences)) {
      const Reference reference = references[index];
      CopyPhrase alike{reference, {}, 1 + costOf(reference)};
      for (const int output : vocabulary_.outputs) {
        for (const int from : grammar_.kinds[reference.kind].attributes) {
          if (vocabulary_.isNumeric(output) != vocabulary_.isNumeric(from)) continue;
          const double cost = alike.cost + attributeCost_ + (output == from ? 0 : 1) + (output == 0 ? 3 : 0);
          grammar_.copies.push_back({reference, {{output, 0, from}}, cost});
          if (output == from && output > 0) alike.copies.push_back({output, 0, from});
        }
      }
      if (alike.copies.size() > 1) grammar_.copies.push_back(alike);
    }
  }

  const Stream& stream_;
  const RuleVocabulary& vocabulary_;
  double attributeCost_;
  std::vector<int> intervals_;
  Grammar grammar_;
};

}  // namespace

Grammar grammarFor(const Examples& examples) {
  return GrammarBuilder(examples).build();
}

}  // namespace tempolearn::rules
