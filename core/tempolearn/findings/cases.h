#pragma once

#include <vector>

#include "tempolearn/common/random.h"
#include "tempolearn/data/dataset.h"

namespace tempolearn {

/// The labelled recordings as a test may treat them, given that those of one group are not independent. A group with
/// one label is a single case. In a group with several, each recording is a case, and is compared only within it.
class Cases {
 public:
  /// Throws unless there are two labels.
  explicit Cases(const Dataset& dataset);

  /// For each recording, or -1 if it has no label.
  std::vector<int> caseOf;
  /// For each case.
  std::vector<int> labels, recordings;
  /// For each label.
  std::vector<int> sizes;
  /// Each holds cases that may swap labels: first all that stand alone, and then those of each group.
  std::vector<std::vector<int>> blocks;

  int count() const { return static_cast<int>(labels.size()); }
  /// Labels for the cases that would be as likely as the true ones if labels meant nothing.
  std::vector<int> shuffledLabels(Random& random) const;
};

/// The entropy, in nats and times `size`, of splitting that many cases into `part` and the rest.
double entropyOfSplit(double part, double size);

}  // namespace tempolearn
