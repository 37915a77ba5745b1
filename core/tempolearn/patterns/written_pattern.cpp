#include "tempolearn/patterns/written_pattern.h"

#include <algorithm>

#include "tempolearn/common/error.h"
#include "tempolearn/patterns/timeline.h"

namespace tempolearn {
namespace {

Relation writtenRelation(const WrittenPattern& pattern, int from, int to) {
  return from < to ? pattern.relations[PatternCodes::lengthFor(to - 1) + from]
                   : inverse(writtenRelation(pattern, to, from));
}

std::vector<int> canonicalOrder(const WrittenPattern& pattern) {
  const int size = static_cast<int>(pattern.actions.size());
  const auto isAhead = [&](int first, int second) {
    const Relation relation = writtenRelation(pattern, first, second);
    if (relation != Relation::equals) return relation < Relation::equals;
    return std::tie(pattern.actions[first], first) < std::tie(pattern.actions[second], second);
  };
  std::vector<int> order(size, -1);
  for (int at = 0; at < size; ++at) {
    int rank = 0;
    for (int other = 0; other < size; ++other) rank += other != at && isAhead(other, at);
    if (order[rank] >= 0) fail(ErrorCode::invalidData, "The pattern's relations contradict one another.");
    order[rank] = at;
  }
  return order;
}

}  // namespace

FeatureSpace spaceOfPattern(const WrittenPattern& pattern, const Dataset& dataset, const WindowOptions& options) {
  const int size = static_cast<int>(pattern.actions.size());
  if (size < 1 || size > kLargestPattern || pattern.relations.size() != PatternCodes::lengthFor(size - 1)) {
    fail(ErrorCode::invalidData, "The pattern has ", size, " actions and ", pattern.relations.size(),
         " relations. It needs from 1 to ", kLargestPattern,
         " actions, and a relation for each pair, in the order (0,1), (0,2), (1,2), (0,3)...");
  }
  FeatureSpace space{.tolerance = options.tolerance, .instantLength = typicalInstantGap(dataset)};
  const auto placeOf = [&](const std::string& name) { return std::ranges::lower_bound(space.actions, name); };
  for (const std::string& name : pattern.actions) {
    if (!std::ranges::binary_search(space.actions, name)) space.actions.insert(placeOf(name), name);
  }

  const std::vector<int> order = canonicalOrder(pattern);
  std::vector<int> codes;
  for (int later = 0; later < size; ++later) {
    codes.push_back(static_cast<int>(placeOf(pattern.actions[order[later]]) - space.actions.begin()));
    for (int earlier = 0; earlier < later; ++earlier) {
      codes.push_back(static_cast<int>(writtenRelation(pattern, order[earlier], order[later])));
    }
  }
  space.patterns.add({codes});
  space.setViews({options.view()});
  return space;
}

}  // namespace tempolearn
