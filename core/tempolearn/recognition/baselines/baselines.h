#pragma once

#include "tempolearn/recognition/model/classifier.h"

namespace tempolearn {

/// The Lasso, MTL and GL are aMTL with other penalties.
MultiTaskOptions penaltiesOf(const ClassifierSettings& settings);

/// Fits any model as the paper has it, with no intercepts for aMTL and its kin. A linear one comes back as a
/// LinearClassifier.
Job<ClassifierPointer> fitBaseline(const Examples& examples, ClassifierSettings settings);

/// Checks every invariant of what `save()` gave.
ClassifierPointer loadBaseline(ModelName model, SavedClassifier saved, const ClassifierShape& shape);

}  // namespace tempolearn
