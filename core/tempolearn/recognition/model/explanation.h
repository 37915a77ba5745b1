// What the weights of a linear recogniser say. A pattern is measured in several views; here they are added up.
#pragma once

#include <optional>
#include <vector>

#include "tempolearn/patterns/occurrences.h"
#include "tempolearn/recognition/model/recognizer.h"

namespace tempolearn {

/// Patterns × classes: how much each score moves when each of a pattern's features rises by its standard deviation.
Matrix patternEffects(const Recognizer& recognizer);

struct FeatureEvidence {
  int view = 0;
  double value = 0;
  /// The label's weight less the rival's.
  double weight = 0;
  TEMPOLEARN_FIELDS(view, value, weight)
};

struct PatternEvidence {
  int pattern = 0;
  /// The sum of value × weight.
  double contribution = 0;
  /// The one that adds most in the direction of the sum comes first.
  std::vector<FeatureEvidence> features;
  /// In the view of the first feature.
  Occurrences occurrences;
  TEMPOLEARN_FIELDS(pattern, contribution, features, occurrences)
};

/// Why a label scores above or below its rival, which is the best of the other classes. The difference of their scores
/// is `baseline`, plus the contributions of the patterns listed, plus `remainder`.
struct LabelEvidence {
  int label = 0, rival = 0;
  double baseline = 0, remainder = 0;
  /// The strongest for the label, and the strongest against it.
  std::vector<PatternEvidence> supporting, opposing;
  Recognition recognition;
  TEMPOLEARN_FIELDS(label, rival, baseline, remainder, supporting, opposing, recognition)
};

/// Without a `label`, explains the one that is recognised. Each list has at most `top` patterns.
Job<LabelEvidence> explainLabel(const Recognizer& recognizer, const Dataset& dataset, int recording,
                                std::optional<int> label, int top, int maxInstances);

}  // namespace tempolearn
