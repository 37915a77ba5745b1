#include "bindings/support/expose.h"
#include "tempolearn/sensing/signals.h"

namespace tempolearn::bindings {
namespace {

IntervalTable encodeSignalTable(const SignalTable& table, const std::vector<SeriesEncoding>& encodings) {
  return encodeSignals(buildSignalSet(table), encodings);
}

}  // namespace

EMSCRIPTEN_BINDINGS(applySensing) {
  expose<&loadSeriesEncodings>("loadSeriesEncodings");
  expose<&levelActionsOf>("levelActionsOf");
  expose<&encodeSignalTable>("encodeSignals");
}

}  // namespace tempolearn::bindings
