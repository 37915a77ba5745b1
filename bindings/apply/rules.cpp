#include "bindings/support/expose.h"
#include "tempolearn/rules/model/predictor.h"

namespace tempolearn::bindings {

EMSCRIPTEN_BINDINGS(applyRules) {
  using rules::RulePredictor;

  exposeConstructor<RulePredictor, const rules::CoreRuleModel&>("createRulePredictor");
  expose<&RulePredictor::evaluate>("evaluateRules");
  exposeConstructor<rules::PointList, const RulePredictor&, const Dataset&>("listRulePoints");
  expose<&RulePredictor::explain>("explainByRules");
}

}  // namespace tempolearn::bindings
