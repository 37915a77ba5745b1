#pragma once

#include "tempolearn/recognition/training/multi_task_training.h"

namespace tempolearn {

/// Fits the model that the options name, and calibrates it.
Job<Recognizer> fitRecognizer(FeatureTable table, RecognizerOptions options);

Job<Recognizer> trainRecognizer(const Dataset& dataset, RecognizerOptions options = {});

/// Does all that comes before the solver's first round.
Job<MultiTaskTraining> startTraining(const Dataset& dataset, RecognizerOptions options);

}  // namespace tempolearn
