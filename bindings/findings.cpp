#include "bindings/support/expose.h"
#include "tempolearn/findings/contrast.h"
#include "tempolearn/findings/responses.h"
#include "tempolearn/findings/surprise.h"

namespace tempolearn::bindings {

EMSCRIPTEN_BINDINGS(findings) {
  expose<&findContrasts>("findContrasts");
  expose<&shareDifferenceInterval>("shareDifferenceInterval");
  expose<&proportionInterval>("shareInterval");
  expose<&findSurprises>("findSurprises");
  expose<&findResponses>("findResponses");
  expose<&CoreResponses::summary>("responseSummary");
  expose<&CoreResponses::pair>("responsePair");
}

}  // namespace tempolearn::bindings
