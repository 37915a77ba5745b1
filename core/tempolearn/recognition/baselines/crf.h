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

/// The rising keys of at most so many features. Of equally common ones, the lower keys stay.
Job<std::vector<double>> commonestCrfKeys(const Dataset& recordings, int most);

/// −log P(every step has this label). Its gradient is added to `gradient`.
double crfLoss(const CrfWeights& weights, std::span<const CrfFeatures> steps, int label, CrfWeights& gradient);

/// Throws if there are too many for `fitCrf`.
void requireCrfClasses(int classes);

Job<ClassifierPointer> fitCrf(const Dataset& recordings, int seed);
ClassifierPointer loadCrf(SavedClassifier saved, const ClassifierShape& shape);

}  // namespace tempolearn::baselines
