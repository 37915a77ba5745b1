// What the weights of a linear recogniser say. A reason is a pattern or a statistic, whose features are added up. Each
// is measured from its mean in training, so what all recordings share counts for nothing, and an absence can count.
#pragma once

#include <optional>
#include <vector>

#include "tempolearn/patterns/occurrences.h"
#include "tempolearn/recognition/model/recognizer.h"

namespace tempolearn {

/// Patterns × classes: how much each score moves when each of a pattern's features rises by its standard deviation.
Matrix patternEffects(const Recognizer& recognizer);

struct FeatureEvidence {
  /// A pattern's view, or a statistic's threshold.
  int index = 0;
  double value = 0, typical = 0;
  /// The label's weight less the rival's.
  double weight = 0;
  TEMPOLEARN_FIELDS(index, value, typical, weight)
};

/// How many training recordings lie on the same side of a feature's mean as the one that is explained.
struct Usualness {
  /// Those of the class that the reason speaks for, out of all of that class.
  int count = 0, of = 0;
  /// Those of all other classes.
  int others = 0, ofOthers = 0;
  /// Those of the one class that it speaks against.
  int rivals = 0, ofRivals = 0;
  TEMPOLEARN_FIELDS(count, of, others, ofOthers, rivals, ofRivals)
};

struct ReasonEvidence {
  /// It has one of the two.
  std::optional<int> pattern, statistic;
  /// The sum of (value − typical) × weight.
  double contribution = 0;
  /// The one that adds most in the direction of the sum comes first. The rest of the fields are about that one.
  std::vector<FeatureEvidence> features;
  /// Whether it exceeds its mean, so that the reason is what the recording has and not what it lacks.
  bool isPresent = false;
  std::optional<Usualness> usual;
  /// For a pattern that is present.
  std::optional<Occurrences> occurrences;
  TEMPOLEARN_FIELDS(pattern, statistic, contribution, features, isPresent, usual, occurrences)
};

/// Why a label scores above or below its rival, which is the best of the other classes. The difference of their scores
/// is `baseline`, which is that of the mean training recording, plus the contributions of all reasons.
struct LabelEvidence {
  int label = 0, rival = 0;
  double baseline = 0;
  /// For the label and against it, strongest first.
  std::vector<ReasonEvidence> supporting, opposing;
  Recognition recognition;
  TEMPOLEARN_FIELDS(label, rival, baseline, supporting, opposing, recognition)
};

/// Without a `label`, explains the one that is recognised. Each list has the `top` strongest reasons, and then goes on
/// with patterns that are present until it has `top` of those.
Job<LabelEvidence> explainLabel(const Recognizer& recognizer, const Dataset& dataset, int recording,
                                std::optional<int> label, int top, int maxInstances);

}  // namespace tempolearn
