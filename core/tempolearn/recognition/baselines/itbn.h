// Interval temporal Bayesian networks (Zhang, Zhang, Swears, Larios, Wang and Ji, 2013): for each class a network with
// a node for whether each action occurs, and a node for the Allen relation of each linked pair.
//
// Saved matrices: the log shares of the classes; then for each class its links by rising child (a row holds the child,
// the parent and the evidence of the 13 relations) and the chances of all its actions, one after another in one row.
#pragma once

#include "tempolearn/recognition/model/classifier.h"

namespace tempolearn::baselines {

Job<ClassifierPointer> fitItbn(const Dataset& recordings);
ClassifierPointer loadItbn(SavedClassifier saved, const ClassifierShape& shape);

}  // namespace tempolearn::baselines
