#pragma once

#include <vector>

#include "tempolearn/recognition/model/recognizer.h"
#include "tempolearn/sensing/signals.h"

namespace tempolearn {

/// The intervals of the signals, which have one attribute: their recording's roughness, for `Familiarity`.
Dataset intervalsToRecognize(const SignalSet& signals, const std::vector<SeriesEncoding>& encodings);

/// A recogniser, with the thresholds that cut signals into its intervals.
struct SignalRecognizer {
  Recognizer recognizer;
  std::vector<SeriesEncoding> encodings;

  Job<Recognition> recognize(const SignalSet& signals) const;
};

}  // namespace tempolearn
