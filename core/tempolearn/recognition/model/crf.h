// A linear-chain conditional random field (Lafferty, McCallum and Pereira, 2001) that gives each interval an activity.
// At an interval it sees the action, and the 2-patterns that it makes with the two intervals before it. A recording has
// one activity throughout, so a class scores the weight of the path that stays in it.
//
// Saved matrices: the rising keys of the features (1 × features), then the weights of `CrfWeights`. Action a has the
// key a; with A actions, relation r from action a to action b has the key A + 7 (A a + b) + r.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "tempolearn/recognition/model/classifier.h"

namespace tempolearn::baselines {

/// The rows of the weights that count at one interval, or -1.
using CrfFeatures = std::array<int, 3>;

/// A column for each class. Row c holds the transitions from class c, the next row the initial weights, and the rest
/// one feature each.
using CrfWeights = Matrix;

/// The keys of the features at one interval, or -1.
std::array<double, 3> crfKeysAt(const Dataset& data, int at);

/// `keys` are those of the features that have weights, rising.
CrfFeatures crfFeaturesAt(const Dataset& data, int at, const std::vector<double>& keys, int classes);

void addFeatureRows(const CrfWeights& weights, const CrfFeatures& features, std::span<double> sums);

/// What a path that stays in one class gets from its start and its transitions.
double stayingWeight(const CrfWeights& weights, int steps, int label);

ClassifierPointer makeCrf(std::vector<double> keys, CrfWeights weights);
ClassifierPointer loadCrf(SavedClassifier saved, const ClassifierShape& shape);

}  // namespace tempolearn::baselines
