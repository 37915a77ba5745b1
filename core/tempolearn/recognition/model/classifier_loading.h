#pragma once

#include "tempolearn/recognition/model/classifier.h"

namespace tempolearn {

/// Checks every invariant of what `save()` gave.
ClassifierPointer loadClassifier(ModelName model, SavedClassifier saved, const ClassifierShape& shape);

}  // namespace tempolearn
