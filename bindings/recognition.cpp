#include "bindings/support/expose.h"
#include "tempolearn/recognition/training/trainer.h"
#include "tempolearn/study/cross_validation.h"

namespace tempolearn::bindings {

EMSCRIPTEN_BINDINGS(recognition) {
  expose<&fitMultiTask>("fitMultiTask");

  expose<&trainRecognizer>("trainRecognizer");

  expose<&startTraining>("startTraining");
  expose<&MultiTaskTraining::unfitted>("unfittedRecognizer");
  expose<&MultiTaskTraining::penalties>("trainingPenalties");
  expose<&MultiTaskTraining::restart>("restartTraining");
  expose<&MultiTaskTraining::round>("trainingRound");
  expose<&MultiTaskTraining::isFinished>("isTrainingFinished");
  expose<&MultiTaskTraining::recognizerOf>("recognizerOfFit");

  exposeConstructor<CrossValidation, const Dataset&, CrossValidationOptions>("createCrossValidation");
  expose<&CrossValidation::foldCount>("crossValidationFoldCount");
  expose<&CrossValidation::testFold>("testFold");
  expose<&CrossValidation::merge>("mergeFolds");
}

}  // namespace tempolearn::bindings
