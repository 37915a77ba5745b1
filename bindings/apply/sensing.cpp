#include "bindings/support/expose.h"
#include "tempolearn/sensing/signals.h"

namespace tempolearn::bindings {

EMSCRIPTEN_BINDINGS(applySensing) {
  expose<&loadSeriesEncodings>("loadSeriesEncodings");
  expose<&encodeSeries>("encodeSeries");
}

}  // namespace tempolearn::bindings
