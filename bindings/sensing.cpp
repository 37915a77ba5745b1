#include "bindings/support/expose.h"
#include "tempolearn/sensing/signals.h"

namespace tempolearn::bindings {

EMSCRIPTEN_BINDINGS(sensing) {
  expose<&learnSeriesEncoding>("learnSeriesEncoding");
}

}  // namespace tempolearn::bindings
