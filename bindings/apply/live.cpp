#include "bindings/support/expose.h"
#include "tempolearn/rules/model/live_predictor.h"

namespace tempolearn::bindings {

EMSCRIPTEN_BINDINGS(applyLiveRules) {
  using namespace rules;
  expose<&findAlerts>("findAlerts");
  exposeConstructor<LivePredictor, RulePredictor&, LivePredictorOptions, std::optional<CoreLiveState>>(
      "createLivePredictor");
  expose<&LivePredictor::feed>("feedPredictor");
  expose<&LivePredictor::predict>("predictLive");
  expose<&LivePredictor::chance>("liveChance");
  expose<&LivePredictor::alerts>("liveAlerts");
  expose<&LivePredictor::state>("livePredictorState");
}

}  // namespace tempolearn::bindings
