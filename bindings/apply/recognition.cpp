#include "bindings/support/expose.h"
#include "tempolearn/recognition/model/explanation.h"
#include "tempolearn/recognition/model/live_recognizer.h"
#include "tempolearn/recognition/model/signal_recognizer.h"

namespace tempolearn::bindings {
namespace {

/// What came from a file, as a copy with the types and only the fields that the core gives.
SavedRecognizer checkedRecognizer(SavedRecognizer saved) {
  return Recognizer(std::move(saved)).saved();
}

Dataset intervalsOfSignals(const SignalTable& table, const std::vector<SeriesEncoding>& encodings) {
  return intervalsToRecognize(buildSignalSet(table), encodings);
}

}  // namespace

EMSCRIPTEN_BINDINGS(applyRecognition) {
  expose<&relatednessOf>("relatednessOf");
  exposeConstructor<Recognizer, SavedRecognizer>("openRecognizer");
  expose<&checkedRecognizer>("checkRecognizer");
  expose<&Recognizer::recognize>("recognize");
  expose<&intervalsOfSignals>("intervalsToRecognize");
  expose<&isLinearModel>("isLinearModel");
  expose<&patternEffects>("patternEffects");
  expose<&explainLabel>("explainLabel");

  exposeConstructor<LiveRecognizer, const Recognizer&, std::vector<SeriesEncoding>, LiveRecognitionOptions,
                    std::optional<LiveHistoryState>>("createLiveRecognizer");
  expose<&LiveRecognizer::feed>("feedLiveRecognizer");
  expose<&LiveRecognizer::state>("liveRecognizerState");
  expose<&LiveRecognizer::intervals>("liveIntervals");
  expose<&LiveRecognizer::recognize>("recognizeLive");
}

}  // namespace tempolearn::bindings
