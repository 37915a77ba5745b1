// The patterns that tell labels apart, with no model.
//
// A cut parts the cases into those where a pattern's support is at least some value, and the rest. A pattern's gain is
// the most that any cut of it tells about the label: half the statistic of the G-test. Its p-value is the share of
// shuffles of the labels in which it, or any pattern ranked below it, gains as much (the step-down method of Westfall
// and Young, 1993). That allows for all the patterns and cuts tried and, unlike a Bonferroni correction, charges
// nothing for those that say the same or are too rare to matter. Mining sees only the classes' sizes, so it biases
// nothing.
//
// Shuffling is fair only if the labels were watched alike, so their exposure is matched first (exposure.h). Patterns
// that differ are then tested for whether the rates of their actions explain that (arrangement.h).
#pragma once

#include <optional>
#include <vector>

#include "tempolearn/evaluation/significance.h"
#include "tempolearn/findings/exposure.h"
#include "tempolearn/patterns/miner.h"

namespace tempolearn {

struct ContrastOptions : MiningOptions {
  std::optional<int> shuffles;
  int seed = 1;

  ContrastOptions() { keepsRare = true; }

  OptionTable table();
};

struct Contrasts {
  MinedPatterns mined;
  /// The patterns, best first.
  std::vector<int> order;
  /// For each pattern: its best cut, and the label that this sets apart most.
  std::vector<double> cut;
  std::vector<int> label;
  /// Patterns × labels: how many of the label's cases reach the cut.
  std::vector<int> reaching;
  /// For each pattern. `arrangementP` is never below `adjustedP`, and is 1 for a single action.
  std::vector<double> adjustedP, arrangementP;
  /// For each pattern: 1 if its cut and counts are of the whole recordings although exposure was matched.
  std::vector<int> isOfWhole;
  std::optional<Matching> matching;
  /// For each label, its number of cases.
  std::vector<int> sizes;
  int shuffles = 0;
  TEMPOLEARN_FIELDS(mined, order, cut, label, reaching, adjustedP, arrangementP, isOfWhole, matching, sizes, shuffles)
};

/// Newcombe's (1998) interval of the difference between two shares, the first less the second.
ConfidenceInterval shareDifferenceInterval(int count, int size, int otherCount, int otherSize);

Job<Contrasts> findContrasts(const Dataset& dataset, ContrastOptions options);

}  // namespace tempolearn
