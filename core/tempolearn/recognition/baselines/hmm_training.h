#pragma once

#include "tempolearn/common/job.h"
#include "tempolearn/recognition/model/hmm.h"

namespace tempolearn::baselines {

/// Fits each class's model by Baum-Welch.
Job<ClassifierPointer> fitHmm(const Dataset& recordings, int states);

}  // namespace tempolearn::baselines
