// Interval temporal Bayesian networks (Zhang, Zhang, Swears, Larios, Wang and Ji, 2013): for each class a network with
// a node for whether each action occurs, and a node for the Allen relation of each linked pair.
//
// Saved matrices: the log shares of the classes; then for each class its links by rising child (a row holds the child,
// the parent and the evidence of the 13 relations) and the chances of all its actions, one after another in one row.
#pragma once

#include "tempolearn/recognition/model/classifier.h"
#include "tempolearn/recognition/model/relation_network.h"

namespace tempolearn::baselines {

ClassifierPointer makeItbn(Matrix logShares, std::vector<RelationNetwork> networks);
ClassifierPointer loadItbn(SavedClassifier saved, const ClassifierShape& shape);

}  // namespace tempolearn::baselines
