#include "tempolearn/rules/model/rule.h"

#include <algorithm>

namespace tempolearn::rules {

int CoreRule::declare(const RuleVariable& variable) {
  const auto known = std::ranges::find(variables, variable);
  const int index = static_cast<int>(known - variables.begin());
  if (known == variables.end()) variables.push_back(variable);
  return index;
}

}  // namespace tempolearn::rules
