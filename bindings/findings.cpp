#include "bindings/support/expose.h"
#include "tempolearn/findings/chance.h"
#include "tempolearn/findings/contrast.h"

namespace tempolearn::bindings {

EMSCRIPTEN_BINDINGS(findings) {
  expose<&findContrasts>("findContrasts");
  expose<&findSurprises>("findSurprises");
}

}  // namespace tempolearn::bindings
