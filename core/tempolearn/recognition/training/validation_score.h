// How good a candidate's scores are on recordings that it did not see. Validation on a few hundred is noisy, and always
// taking the best of many candidates does worse than never choosing. So candidates are compared recording by recording,
// and a difference counts only beyond its standard error.
#pragma once

#include <span>
#include <vector>

#include "tempolearn/numerics/matrix.h"

namespace tempolearn {

struct ValidationScore {
  /// Tested recordings × classes.
  Matrix scores;
  double inverseTemperature = 1;
  /// For each tested recording: the squared error of its probabilities, and that of its scores.
  std::vector<double> brierScores, squaredErrors;
  /// The mean over the classes of their shares of wrong answers.
  double balancedError = 0;
  /// The mean over the splits of ‖W‖².
  double squaredWeights = 0;

  /// Whether there are enough mistakes left for another candidate to mend some.
  bool canGain() const { return balancedError >= 0.01; }
  bool isClearlyBetterThan(const ValidationScore& other) const;
  /// Whether it is shown to be at most a little worse.
  bool isAsGoodAs(const ValidationScore& other) const;
};

ValidationScore scoreValidation(Matrix scores, std::span<const int> labels);

/// Least squares shrinks every score towards its class's share of the recordings, which can bury a rare class. This
/// takes some of that share off the scores, if that is clearly better, and returns what it added to each class's.
std::vector<double> liftRareClasses(ValidationScore& score, std::span<const int> labels);

}  // namespace tempolearn
