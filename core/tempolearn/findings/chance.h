// The patterns that are more frequent than in time-shifted copies of the data.
//
// If the actions have nothing to do with one another, the data is just one more copy. So all are treated alike: every
// pattern that is frequent in any of them gets, in each, a score for how far its support stands above that in the rest.
// A pattern's p-value is the share of the copies whose highest score of all reaches its own (Westfall and Young, 1993),
// which allows both for the number of patterns and for their having been picked as frequent.
#pragma once

#include <vector>

#include "tempolearn/patterns/miner.h"

namespace tempolearn {

struct ChanceOptions : MiningOptions {
  int copies = 99;
  int seed = 1;

  /// A larger pattern is above chance as soon as any pair in it is, so it says little more.
  ChanceOptions() {
    maxSize = 2;
    keepsRare = true;
  }

  OptionTable table();
};

struct Surprises {
  MinedPatterns mined;
  /// The patterns of two or more actions, by falling score.
  std::vector<int> order;
  /// For each pattern: its mean support in the copies.
  std::vector<double> expected;
  std::vector<double> score, adjustedP;
  TEMPOLEARN_FIELDS(mined, order, expected, score, adjustedP)
};

Job<Surprises> findSurprises(const Dataset& dataset, ChanceOptions options);

}  // namespace tempolearn
