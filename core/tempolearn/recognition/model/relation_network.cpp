#include "tempolearn/recognition/model/relation_network.h"

#include <algorithm>
#include <bitset>
#include <cmath>

#include "tempolearn/common/order.h"

namespace tempolearn::baselines {
namespace {

using Triples = std::bitset<kRelationCount * kRelationCount * kRelationCount>;

int tripleIndex(Relation ab, Relation bc, Relation ac) {
  return (static_cast<int>(ab) * kRelationCount + static_cast<int>(bc)) * kRelationCount + static_cast<int>(ac);
}

/// Allen's composition table leaves out instants, so this tries every way to put three intervals on six points.
Triples possibleTriples() {
  constexpr int kPoints = 6;
  std::vector<Occurrence> all;
  for (int start = 0; start < kPoints; ++start) {
    for (int end = start; end < kPoints; ++end) all.push_back({0, 1.0 * start, 1.0 * end});
  }
  Triples triples;
  for (const Occurrence& a : all) {
    for (const Occurrence& b : all) {
      for (const Occurrence& c : all) triples[tripleIndex(a.relationTo(b), b.relationTo(c), a.relationTo(c))] = true;
    }
  }
  return triples;
}

}  // namespace

Relation Occurrence::relationTo(const Occurrence& other) const {
  return relationOf(start, end, other.start, other.end);
}

std::vector<Occurrence> occurrencesIn(const Dataset& recordings, int recording) {
  const int first = recordings.offsets[recording];
  const std::vector<double> actions(recordings.action.begin() + first,
                                    recordings.action.begin() + recordings.offsets[recording + 1]);
  std::vector<Occurrence> occurrences;
  for (const int offset : ascendingOrder(actions)) {
    const int at = first + offset;
    if (occurrences.empty() || occurrences.back().action != recordings.action[at]) {
      occurrences.push_back({recordings.action[at], recordings.start[at], recordings.end[at]});
    }
    occurrences.back().end = std::max(occurrences.back().end, recordings.end[at]);
  }
  return occurrences;
}

const Occurrence* findOccurrence(std::span<const Occurrence> occurrences, int action) {
  const auto found = std::ranges::lower_bound(occurrences, action, {}, &Occurrence::action);
  return found != occurrences.end() && found->action == action ? &*found : nullptr;
}

double logLikelihood(const RelationNetwork& network, std::span<const Occurrence> occurrences) {
  std::vector<const Occurrence*> byAction(network.size());
  for (const Occurrence& occurrence : occurrences) byAction[occurrence.action] = &occurrence;
  double sum = 0;
  for (int action = 0; action < network.size(); ++action) {
    const ActionNode& node = network[action];
    const Occurrence* child = byAction[action];
    int parentsPresent = 0;
    for (int at = 0; at < node.links.size(); ++at) {
      const Occurrence* parent = byAction[node.links[at].parent];
      if (!parent) continue;
      parentsPresent |= 1 << at;
      if (child) sum += node.links[at].evidence[static_cast<int>(parent->relationTo(*child))];
    }
    sum += std::log(child ? node.chance[parentsPresent] : 1 - node.chance[parentsPresent]);
  }
  return sum;
}

bool canHoldTogether(Relation ab, Relation bc, Relation ac) {
  static const Triples triples = possibleTriples();
  return triples[tripleIndex(ab, bc, ac)];
}

}  // namespace tempolearn::baselines
