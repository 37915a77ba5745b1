#pragma once

#include "tempolearn/recognition/model/signal_recognizer.h"
#include "tempolearn/recognition/training/recognizer_options.h"

namespace tempolearn {

/// Chooses by validation how to cut the signals, learns the thresholds, and trains on the intervals.
Job<SignalRecognizer> trainRecognizer(const SignalSet& signals, RecognizerOptions options = {});

}  // namespace tempolearn
