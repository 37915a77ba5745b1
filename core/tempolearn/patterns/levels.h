#pragma once

#include <vector>

#include "tempolearn/patterns/miner.h"

namespace tempolearn {

/// One round of Apriori, as it is taught. The candidates are the frequent patterns of the round before, extended in
/// every way that occurs in the data.
struct LevelCandidates {
  /// The candidates of this size and of all smaller ones.
  MinedPatterns mined;
  /// Indices of this size's candidates: those that are frequent, and the rest.
  std::vector<int> kept, pruned;
  /// For each pruned candidate: a pattern within it that is not frequent, which spares counting it. It has no codes if
  /// there is none.
  PatternList infrequentParts;
  TEMPOLEARN_FIELDS(mined, kept, pruned, infrequentParts)
};

/// Options `closed` and `withActions` choose among the frequent patterns afterwards, so they play no part.
Job<LevelCandidates> examineLevel(const Dataset& dataset, MiningOptions options, Thresholds thresholds, int size);

}  // namespace tempolearn
