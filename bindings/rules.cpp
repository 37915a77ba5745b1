#include "bindings/support/expose.h"
#include "tempolearn/rules/training/learner.h"

namespace tempolearn::bindings {

EMSCRIPTEN_BINDINGS(rules) {
  using rules::RuleLearner;

  exposeConstructor<RuleLearner, const Dataset&, const rules::RuleOptions&>("createRuleLearner");
  expose<&RuleLearner::baseModel>("baseRuleModel");
  expose<&RuleLearner::unitCount>("countRuleUnits");
  expose<&RuleLearner::runUnit>("runRuleUnit");
  expose<&RuleLearner::takeGeneration>("takeRuleGeneration");
  expose<&RuleLearner::findings>("ruleFindings");
  expose<&RuleLearner::finish>("finishRules");
}

}  // namespace tempolearn::bindings
