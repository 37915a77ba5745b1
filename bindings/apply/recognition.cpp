#include "bindings/support/expose.h"
#include "tempolearn/recognition/model/explanation.h"

namespace tempolearn::bindings {

EMSCRIPTEN_BINDINGS(applyRecognition) {
  expose<&relatednessOf>("relatednessOf");
  exposeConstructor<Recognizer, SavedRecognizer>("loadRecognizer");
  expose<&Recognizer::saved>("savedRecognizer");
  expose<&Recognizer::recognize>("recognize");
  expose<&isLinearModel>("isLinearModel");
  expose<&patternEffects>("patternEffects");
  expose<&explainLabel>("explainLabel");
}

}  // namespace tempolearn::bindings
