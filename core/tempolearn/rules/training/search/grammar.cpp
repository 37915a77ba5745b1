#include "tempolearn/rules/training/search/grammar.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "tempolearn/common/lists.h"
#include "tempolearn/common/order.h"

namespace tempolearn::rules {
namespace {

using enum RuleNodeType;

/// Limits that keep the grammar from growing with the square of the data's variety.
constexpr std::size_t kMostFilters = 48, kMostFilterValues = 16, kMostPairedVariables = 72, kMostCopiedVariables = 24,
                      kMostCrossedAttributes = 6;
/// With fewer recordings than this, "so far" and "since the start" only tell early data from late.
constexpr int kFewestCases = 5;
/// For each step back, and for comparing attributes of different names.
constexpr double kRankCost = 0.6, kCrossingCost = 2;
/// When the latest red card started is mostly a roundabout way to say which card is red.
constexpr double kFilteredTimeCost = 2;

/// The intervals that variables can range over: all, those of an action, or those with a value as well.
struct Kind {
  RuleVariable variable;
  double cost = 0;
  /// How many of the latest are worth naming.
  int depth = 1;
  /// The attributes that some of them have.
  std::vector<int> attributes;
  /// False if they are all instants, which nothing overlaps and which have no length.
  bool lasts = true;

  bool isAll() const { return variable.action == kNone; }
};

/// A ranked variable of a kind.
struct Reference {
  const Kind* kind = nullptr;
  int rank = 0;

  double cost() const { return kind->cost + kRankCost * rank; }
  RuleVariable variable() const {
    return {kind->variable.action, kind->variable.attribute, kind->variable.value, rank};
  }
};

/// Some intervals, split by their value of an attribute. The largest group comes first.
std::vector<std::vector<int>> groupsBy(const Stream& stream, std::span<const int> intervals, int attribute) {
  Interner ids;
  std::vector<std::vector<int>> groups;
  for (const int interval : intervals) {
    const double value = stream.value(interval, attribute);
    if (std::isnan(value)) continue;
    const int id = ids.intern({&value, 1});
    groups.resize(ids.size());
    groups[id].push_back(interval);
  }
  std::ranges::stable_sort(groups, std::greater(), &std::vector<int>::size);
  return groups;
}

template <class Item, class Cost>
void keepCheapest(std::vector<Item>& items, Cost costOf, std::size_t most = -1) {
  std::vector<double> savings;
  savings.reserve(items.size());
  for (const Item& item : items) savings.push_back(-std::invoke(costOf, item));
  std::vector<Item> kept;
  for (const int index : largestFirst(savings, most)) kept.push_back(std::move(items[index]));
  items = std::move(kept);
}

class GrammarBuilder {
 public:
  explicit GrammarBuilder(const Examples& examples)
      : stream_(*examples.stream),
        vocabulary_(stream_.vocabulary()),
        attributeCost_(0.5 * std::log(vocabulary_.width())) {
    // The intervals just before the points are those that rules will meet.
    for (int next = 0, recording = kNone; const Point& point : examples.points) {
      for (next = std::max(next, point.known - 64); next < point.known; ++next) intervals_.push_back(next);
      recordings_ += std::exchange(recording, point.first) != point.first;
    }
  }

  Grammar build() {
    findKinds();
    addPhrasesOfTheMoment();
    std::vector<Reference> references;
    for (const Kind& kind : kinds_) {
      for (int rank = 0; rank < kind.depth; ++rank) references.push_back({&kind, rank});
    }
    for (const Reference reference : references) addPhrasesOfOne(reference);
    keepCheapest(references, &Reference::cost, kMostPairedVariables);
    for (std::size_t second = 0; second < references.size(); ++second) {
      for (std::size_t first = 0; first < second; ++first) {
        const Reference a = references[first], b = references[second];
        addPhrasesOfTwo(a.kind == b.kind ? b : a, a.kind == b.kind ? a : b);
      }
      if (second < kMostCopiedVariables) addCopies(references[second]);
    }
    const Kind anyAction{{.action = kAnyAction}, 0, 1, {}, kinds_[0].lasts};
    for (int rank = 0; rank < std::min(2, vocabulary_.horizon); ++rank) addPhrasesOfOne({&anyAction, rank});
    keepCheapest(grammar_.phrases, &Phrase::cost);
    keepCheapest(grammar_.anyActionPhrases, &Phrase::cost);
    keepCheapest(grammar_.copies, &CopyPhrase::cost);
    return std::move(grammar_);
  }

 private:
  std::vector<int> attributesOf(std::span<const int> intervals) const {
    std::vector<int> attributes = indicesBelow(vocabulary_.width());
    std::erase_if(attributes, [&](int index) {
      return std::ranges::all_of(intervals, [&](int interval) { return std::isnan(stream_.value(interval, index)); });
    });
    return attributes;
  }

  void findKinds() {
    const std::vector<std::vector<int>> actions = groupsBy(stream_, intervals_, 0);
    const int horizon = vocabulary_.horizon;
    // With one action, that action's kind takes the place of all intervals.
    kinds_.push_back({{}, 1.2, actions.size() == 1 ? 0 : std::min(horizon, 4), attributesOf(intervals_), false});
    std::vector<Kind> filtered;
    std::vector<int> owners(vocabulary_.width());
    for (const std::vector<int>& intervals : actions) {
      const int action = static_cast<int>(stream_.value(intervals[0], 0));
      const double share = static_cast<double>(intervals.size()) / static_cast<double>(intervals_.size());
      Kind kind{{.action = action},
                0.3 - 0.7 * std::log(share / 2 + 0.5 / static_cast<double>(actions.size())),
                actions.size() <= 4 ? horizon : std::min(horizon, share < 0.02 ? 1 : 3),
                attributesOf(intervals),
                indexIn(vocabulary_.instants, action) == kNone};
      std::erase(kind.attributes, 0);
      addFilters(kind, intervals, filtered);
      kinds_[0].lasts = kinds_[0].lasts || kind.lasts;
      for (const int index : kind.attributes) ++owners[index];
      kinds_.push_back(kind);
    }
    // If only cards have a colour, rules should speak of the colour of a card and not of an event.
    std::erase_if(kinds_[0].attributes, [&](int index) { return owners[index] == 1; });
    keepCheapest(filtered, &Kind::cost, kMostFilters);
    kinds_.insert(kinds_.end(), filtered.begin(), filtered.end());
  }

  void addFilters(const Kind& parent, std::span<const int> intervals, std::vector<Kind>& filtered) const {
    for (const int index : parent.attributes) {
      if (vocabulary_.types[index] == AttributeType::label) continue;
      const std::vector<std::vector<int>> groups = groupsBy(stream_, intervals, index);
      if (groups.size() < 2 || groups.size() > (vocabulary_.isNumeric(index) ? 4 : kMostFilterValues)) continue;
      for (const std::vector<int>& group : groups) {
        if (group.size() < 3) break;
        Kind& kind = filtered.emplace_back(parent);
        kind.variable = {parent.variable.action, index, stream_.value(group[0], index)};
        kind.cost += attributeCost_ + 0.7 * std::log(groups.size());
        kind.depth = std::min(vocabulary_.horizon, 2);
        std::erase(kind.attributes, index);
      }
    }
  }

  void add(const RuleNode& leaf, double cost, Reference first, Reference second) {
    const Kind &a = *first.kind, &b = *second.kind;
    // The interval just before another of its kind is the usual one to compare it with.
    const int skipped = &a == &b ? std::max(0, std::abs(first.rank - second.rank) - 1) : second.rank;
    // Naming one kind half names its siblings, such as the other player's cards.
    const bool areSiblings = a.variable.action == b.variable.action && a.variable.attribute == b.variable.attribute;
    const double kindCost = a.cost + (&a == &b ? 0 : areSiblings ? 0.3 : 1) * b.cost;
    (a.variable.action == kAnyAction ? grammar_.anyActionPhrases : grammar_.phrases)
        .push_back({leaf,
                    {first.variable(), second.variable()},
                    cost + kRankCost * (first.rank + skipped) + kindCost,
                    kindCost});
  }

  void addPhrasesOfTheMoment() {
    const auto addIf = [&](bool applies, RuleNodeType type, double cost) {
      if (applies) add({.type = type}, cost, {kinds_.data()}, {kinds_.data()});
    };
    addIf(vocabulary_.dates, timeOfDay, 1);
    addIf(vocabulary_.dates, timeFromNoon, 1.5);
    addIf(vocabulary_.dates, dayOfWeek, 2);
    addIf(recordings_ >= kFewestCases, elapsed, 2);
    addIf(recordings_ >= kFewestCases, eventCount, 2);
    addIf(kinds_[0].lasts, openCount, 2.5);
  }

  void addPhrasesOfOne(Reference reference) {
    const Kind& kind = *reference.kind;
    const auto addIf = [&](bool applies, RuleNodeType type, double cost) {
      if (applies)
        add({.type = type}, cost + (kind.variable.attribute == kNone ? 0 : kFilteredTimeCost), reference, reference);
    };
    const bool isLatestOfAction = reference.rank == 0 && !kind.isAll() && kind.variable.attribute == kNone;
    // Whether the third latest event has ended says little that a reader can picture.
    const bool hasSpan = kind.lasts && reference.rank < 2;
    addIf(isLatestOfAction, lag, 1.2);
    addIf(isLatestOfAction && recordings_ >= kFewestCases, count, 1.2);
    addIf(kind.lasts || reference.rank > 0 || !kind.isAll(), sinceStart, 2);
    addIf(hasSpan, ongoing, 1.5);
    addIf(hasSpan, sinceEnd, 2);
    addIf(hasSpan, duration, 2);
    for (const int index : kind.attributes) {
      if (vocabulary_.types[index] == AttributeType::label) continue;
      add({.type = attribute, .attribute = index}, 0.5 + (index > 0 ? attributeCost_ : 0), reference, reference);
      if (vocabulary_.isNumeric(index))
        add({.type = odd, .attribute = index}, 3 + attributeCost_, reference, reference);
    }
  }

  void addPhrasesOfTwo(Reference earlier, Reference later) {
    const Kind &a = *earlier.kind, &b = *later.kind;
    // Relating the latest event to the latest of some action is a roundabout way to say what that event is.
    if (a.isAll() != b.isAll()) return;
    // Of one action, the latest red card is compared with the latest blue one, or with the red one before it.
    const bool areOfTwoActions = a.variable.action != b.variable.action;
    const bool isFiltered = std::max(a.variable.attribute, b.variable.attribute) != kNone;
    if (isFiltered && &a != &b && earlier.rank + later.rank > 0) return;
    if (!areOfTwoActions && a.variable.attribute != b.variable.attribute) return;
    const auto addIf = [&](bool applies, RuleNode leaf, double cost) {
      if (applies) add(leaf, cost, earlier, later);
    };
    const bool isOfTime = later.rank == 0 && earlier.rank == (&a == &b ? 1 : 0);
    const double extra = isFiltered ? kFilteredTimeCost : 0;
    addIf(isOfTime && (a.lasts || b.lasts), {relation}, extra + 1.5);
    addIf(isOfTime && &a != &b, {startOrder}, extra + 2);
    addIf(isOfTime && a.lasts && b.lasts, {intersects}, extra + 2.5);
    addIf(isOfTime && a.lasts && b.lasts, {durationOrder}, extra + 3);
    addIf(isOfTime && (!a.isAll() || a.lasts), {startGap}, extra + 3);
    addIf(isOfTime && a.lasts, {gap}, extra + 3);
    if (isOfTime && areOfTwoActions && b.lasts) add({gap}, extra + 3, later, earlier);

    const bool mayCross = std::max(a.attributes.size(), b.attributes.size()) <= kMostCrossedAttributes;
    for (const int one : a.attributes) {
      for (const int other : b.attributes) {
        const bool isNumber = vocabulary_.isNumeric(one);
        if (isNumber != vocabulary_.isNumeric(other) || (one != other && (!mayCross || one * other == 0))) continue;
        const double cost = attributeCost_ + (one == other ? 0 : kCrossingCost);
        addIf(true, {same, 0, 0, one, other}, cost + (one == 0 ? 2 : 0.5));
        addIf(isNumber, {order, 0, 0, one, other}, cost + 1);
        addIf(isNumber, {sum, 0, 0, one, other}, cost + 2.5);
        addIf(isNumber, {spread, 0, 0, one, other}, cost + 2.5);
        addIf(isNumber, {difference, 0, 0, one, other}, cost + 3);
      }
    }
    const std::vector<int>& position = vocabulary_.position;
    if (!position.empty()) add({distance, 0, 0, position[0], position[1]}, 1, earlier, later);
  }

  void addCopies(Reference reference) {
    CopyPhrase alike{reference.variable(), {}, 1 + reference.cost()};
    for (const int output : vocabulary_.outputs) {
      for (const int from : reference.kind->attributes) {
        if (vocabulary_.isNumeric(output) != vocabulary_.isNumeric(from)) continue;
        const double cost = alike.cost + attributeCost_ + (output == from ? 0 : 1) + (output == 0 ? 3 : 0);
        grammar_.copies.push_back({alike.variable, {{output, 0, from}}, cost});
        if (output == from && output > 0) alike.copies.push_back({output, 0, from});
      }
    }
    if (alike.copies.size() > 1) grammar_.copies.push_back(alike);
  }

  const Stream& stream_;
  const RuleVocabulary& vocabulary_;
  double attributeCost_;
  int recordings_ = 0;
  std::vector<int> intervals_;
  /// The first is that of all intervals.
  std::vector<Kind> kinds_;
  Grammar grammar_;
};

}  // namespace

Grammar grammarFor(const Examples& examples) {
  return GrammarBuilder(examples).build();
}

}  // namespace tempolearn::rules
