// How good a setting's scores are on recordings that it did not see. Validation on a few hundred is noisy, and always
// taking the best of many settings does worse than never choosing. So one replaces another only if it clearly leads.
#pragma once

#include <span>
#include <vector>

#include "tempolearn/numerics/matrix.h"

namespace tempolearn {

struct Verdict {
  /// For each class, what was added to its scores.
  std::vector<double> offsets;
  double sharpness = 1;
  /// For each tested recording: the probability given to other classes than its own, and its scores' squared error.
  std::vector<double> doubts, squaredErrors;
  /// The mean over the classes of their shares of wrong answers.
  double balancedError = 0;

  /// Above 0 if this is better by more than two standard errors.
  double leadOver(const Verdict& other) const;
};

/// `scores` has a row for each label. Rows whose label is -1 are passed over.
Verdict judge(const Matrix& scores, std::span<const int> labels);

/// Least squares shrinks every score towards its class's share of the recordings, which can bury a rare class. This
/// takes some of that share off the scores, if doing so leads.
Verdict judgeWithOffsets(const Matrix& scores, std::span<const int> labels);

}  // namespace tempolearn
