// Linear support vector machines with the hinge loss, one class against the rest, by dual coordinate descent (Hsieh,
// Chang, Lin, Keerthi and Sundararajan, 2008). The features are centred, and the intercept is the weight of a constant
// feature whose square is the rows' mean squared distance from their centre, so moving the data changes nothing.
#pragma once

#include <optional>

#include "tempolearn/common/job.h"
#include "tempolearn/recognition/model/classifier.h"

namespace tempolearn::baselines {

/// Without a `cost`, cross-validation on these examples picks one.
Job<ClassifierPointer> fitSvm(const ClassifierInput& examples, std::optional<double> cost, int seed);

}  // namespace tempolearn::baselines
