#include "bindings/support/expose.h"
#include "tempolearn/recognition/training/signal_training.h"
#include "tempolearn/recognition/training/trainer.h"
#include "tempolearn/study/cross_validation.h"

namespace tempolearn::bindings {
namespace {

struct TrainedOnSignals {
  SavedRecognizer saved;
  std::vector<SeriesEncoding> encodings;
  TEMPOLEARN_FIELDS(saved, encodings)
};

Job<SavedRecognizer> trainOnIntervals(const Dataset& dataset, RecognizerOptions options) {
  co_return (co_await trainRecognizer(dataset, std::move(options))).saved();
}

Job<TrainedOnSignals> trainOnSignals(const SignalTable& table, RecognizerOptions options) {
  const SignalSet signals = buildSignalSet(table);
  const SignalRecognizer trained = co_await trainRecognizer(signals, std::move(options));
  co_return TrainedOnSignals{trained.recognizer.saved(), trained.encodings};
}

SavedRecognizer savedOfFit(const MultiTaskTraining& training, const MultiTaskFit& fit,
                           const MultiTaskOptions& penalties) {
  return training.recognizerOf(fit, penalties).saved();
}

/// Holds the signals that a cross-validation refers to.
struct SignalCrossValidation {
  SignalCrossValidation(const SignalTable& table, const CrossValidationOptions& options)
      : signals(buildSignalSet(table)), validation(signals, options) {}
  SignalSet signals;
  CrossValidation validation;
};

std::shared_ptr<CrossValidation> crossValidationOfSignals(const SignalTable& table,
                                                          const CrossValidationOptions& options) {
  const auto owner = std::make_shared<SignalCrossValidation>(table, options);
  return {owner, &owner->validation};
}

}  // namespace

EMSCRIPTEN_BINDINGS(recognition) {
  expose<&fitMultiTask>("fitMultiTask");

  expose<&trainOnIntervals>("trainRecognizer");
  expose<&trainOnSignals>("trainOnSignals");

  expose<&startTraining>("startTraining");
  expose<&MultiTaskTraining::unfitted>("unfittedRecognizer");
  expose<&MultiTaskTraining::penalties>("trainingPenalties");
  expose<&MultiTaskTraining::restart>("restartTraining");
  expose<&MultiTaskTraining::round>("trainingRound");
  expose<&MultiTaskTraining::isFinished>("isTrainingFinished");
  expose<&savedOfFit>("recognizerOfFit");

  exposeConstructor<CrossValidation, const Dataset&, CrossValidationOptions>("createCrossValidation");
  expose<&crossValidationOfSignals>("createSignalCrossValidation");
  expose<&CrossValidation::foldCount>("crossValidationFoldCount");
  expose<&CrossValidation::testFold>("testFold");
  expose<&CrossValidation::merge>("mergeFolds");
}

}  // namespace tempolearn::bindings
