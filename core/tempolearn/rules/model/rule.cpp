#include "tempolearn/rules/model/rule.h"

#include <algorithm>

namespace tempolearn::rules {

CoreRule CoreRule::opening() {
  return {{{.rank = 0}}, {{RuleNodeType::not_}, {RuleNodeType::present}}};
}

bool CoreRule::isOpening() const {
  const CoreRule other = opening();
  return variables == other.variables && condition == other.condition;
}

CoreRule CoreRule::about(int action) const {
  CoreRule rule = *this;
  for (RuleVariable& variable : rule.variables) {
    if (variable.action == kAnyAction) variable.action = action;
  }
  return rule;
}

int CoreRule::declare(const RuleVariable& variable) {
  const auto known = std::ranges::find(variables, variable);
  const int index = static_cast<int>(known - variables.begin());
  if (known == variables.end()) variables.push_back(variable);
  return index;
}

}  // namespace tempolearn::rules
