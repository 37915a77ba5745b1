// The patterns that are more frequent, or rarer, than in copies of the data from a null model. Every pattern that is
// frequent in the data or in any copy is tested, which allows for their having been picked as frequent.
#pragma once

#include <optional>
#include <vector>

#include "tempolearn/findings/null_model.h"
#include "tempolearn/patterns/miner.h"

namespace tempolearn {

struct ChanceOptions : MiningOptions {
  int copies = 99;
  bool keepScheme = true;
  int seed = 1;

  /// A larger pattern is above chance as soon as any pair in it is, so it says little more.
  ChanceOptions() {
    maxSize = 2;
    keepsRare = true;
  }

  OptionTable table();
};

/// Two actions that overlap, in any of the five ways, less often than by chance.
struct Avoidance {
  /// The way of overlapping that falls shortest, which stands for them all.
  int pattern = 0;
  double count = 0, expectedCount = 0;
  TEMPOLEARN_FIELDS(pattern, count, expectedCount)
};

struct Surprises {
  /// The data's patterns, and those whose absence is a finding. Its `countBySize` is of the former.
  MinedPatterns mined;
  /// The patterns that could be tested, the most surprising first.
  std::vector<int> order;
  /// For each pattern: its instances, and their mean number and its mean support in the copies.
  std::vector<double> count, expectedCount, expectedSupport;
  /// For each pattern: the 95% interval of its support over the expected one.
  std::vector<double> ratioLow, ratioHigh;
  std::vector<double> score, adjustedP;
  /// Those that are findings.
  std::vector<Avoidance> avoidances;
  NullSummary nullModel;
  int copies = 0;
  TEMPOLEARN_FIELDS(mined, order, count, expectedCount, expectedSupport, ratioLow, ratioHigh, score, adjustedP,
                    avoidances, nullModel, copies)
};

Job<Surprises> findSurprises(const Dataset& dataset, ChanceOptions options);

}  // namespace tempolearn
