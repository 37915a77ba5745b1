// The network that an ITBN has for one class.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "tempolearn/data/allen.h"
#include "tempolearn/data/dataset.h"

namespace tempolearn::baselines {

inline constexpr int kMostParents = 5;

/// An action in one recording, from its first start to its last end.
struct Occurrence {
  int action = 0;
  double start = 0, end = 0;

  Relation relationTo(const Occurrence& other) const;
};

/// By rising action.
std::vector<Occurrence> occurrencesIn(const Dataset& recordings, int recording);

/// Null if the action does not occur.
const Occurrence* findOccurrence(std::span<const Occurrence> occurrences, int action);

using ByRelation = std::array<double, kRelationCount>;

/// An arc between two actions, with the node for the parent's relation to the child.
struct Link {
  int parent = 0;
  /// log P(relation | this class) − log P(relation | any class)
  ByRelation evidence = {};
};

struct ActionNode {
  std::vector<Link> links;
  /// P(the action occurs | its parents), where bit i of the index says whether the parent of link i occurs.
  std::vector<double> chance;
};

/// A node for each action.
using RelationNetwork = std::vector<ActionNode>;

/// The log-likelihood of a recording, less a term that is the same for every class.
double logLikelihood(const RelationNetwork& network, std::span<const Occurrence> occurrences);

/// Whether there are intervals a, b and c, instants included, that have these three relations.
bool canHoldTogether(Relation ab, Relation bc, Relation ac);

}  // namespace tempolearn::baselines
