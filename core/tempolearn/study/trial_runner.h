#pragma once

#include <vector>

#include "tempolearn/recognition/training/training_set.h"
#include "tempolearn/study/trials.h"

namespace tempolearn {

/// For each trial in turn, the label that it gives each test recording, as an index into `test.labels`.
Job<std::vector<int>> runTrials(const Batch& batch, TrainingSet training, const Dataset& test,
                                const StudyOptions& options, int fold);

}  // namespace tempolearn
