#pragma once

#include <vector>

#include "tempolearn/recognition/training/training_set.h"
#include "tempolearn/study/trials.h"

namespace tempolearn {

/// Multiplies very small supports by one factor, and returns it. The paper's preset leaves them as they are.
double scaleUp(SparseMatrix& features, const StudyOptions& options);

/// For each trial in turn, the label that it gives each test recording, as an index into `test.labels`.
Job<std::vector<int>> runTrials(const Batch& batch, TrainingSet training, const Dataset& test,
                                const StudyOptions& options, int fold);

}  // namespace tempolearn
