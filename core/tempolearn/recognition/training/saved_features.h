// What a saved recogniser holds about its features.
#pragma once

#include <span>

#include "tempolearn/recognition/training/training_set.h"

namespace tempolearn {

/// A recogniser with all of the table's features, but for its classifier and inverse temperature.
Job<SavedRecognizer> unfittedRecognizer(const FeatureTable& table, const RecognizerOptions& options);

/// Keeps only these features, which are rising, in the space and the statistics.
void keepFeatures(FeatureSpace& space, std::vector<Statistic>& statistics, std::span<const int> features);

/// Gives a linear model its weights, without the features whose weights are all 0. With `isRounded` the weights keep
/// only the digits that matter.
SavedRecognizer withWeights(SavedRecognizer saved, const Matrix& weights, std::vector<double> intercepts,
                            bool isRounded);

}  // namespace tempolearn
