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
  /// For each case, rising. The cases of a block may swap labels: block 0 holds all that stand alone, and each other
  /// one those of a group.
  std::vector<int> blockOf;
  /// For each label.
  std::vector<int> sizes;
  /// How many labels have a case.
  int usedLabels = 0;

  int count() const { return static_cast<int>(labels.size()); }
  /// All the recordings, by case.
  std::vector<int> recordingsInOrder() const;
  /// How many tests it takes to set each label against the rest. With two labels, they are one test.
  int waysToPickALabel() const { return usedLabels > 2 ? usedLabels : 1; }
  /// Labels for the cases that would be as likely as the true ones if labels meant nothing.
  std::vector<int> shuffledLabels(Random& random) const;
};

/// The entropy, in nats and times `size`, of splitting that many cases into `part` and the rest.
double entropyOfSplit(double part, double size);

}  // namespace tempolearn
