#pragma once

#include "tempolearn/common/job.h"
#include "tempolearn/recognition/model/crf.h"

namespace tempolearn::baselines {

/// The rising keys of at most so many features. Of equally common ones, the lower keys stay.
Job<std::vector<double>> commonestCrfKeys(const Dataset& recordings, int most);

/// −log P(every step has this label). Its gradient is added to `gradient`.
double crfLoss(const CrfWeights& weights, std::span<const CrfFeatures> steps, int label, CrfWeights& gradient);

/// Throws if there are too many for `fitCrf`.
void requireCrfClasses(int classes);

Job<ClassifierPointer> fitCrf(const Dataset& recordings, int seed);

}  // namespace tempolearn::baselines
