// k nearest neighbours by Euclidean distance. A class scores its share of the votes; the nearer neighbour settles a
// tie.
//
// Saved: the training rows as `examples`; as matrices k (1 × 1) and the rows' classes (1 × rows).
#pragma once

#include "tempolearn/recognition/model/classifier.h"

namespace tempolearn::baselines {

ClassifierPointer makeKnn(const ClassifierInput& examples, int neighbors);
ClassifierPointer loadKnn(SavedClassifier saved, const ClassifierShape& shape);

}  // namespace tempolearn::baselines
