#include "bindings/support/expose.h"
#include "tempolearn/sensing/signal_thresholds.h"

namespace tempolearn::bindings {
namespace {

std::vector<SeriesEncoding> learnSignalTable(const SignalTable& table, const SignalOptions& shared,
                                             const std::vector<SeriesOptions>& perSeries) {
  return learnSignals(buildSignalSet(table), shared, perSeries);
}

}  // namespace

EMSCRIPTEN_BINDINGS(sensing) {
  expose<&learnSignalTable>("learnSignals");
}

}  // namespace tempolearn::bindings
