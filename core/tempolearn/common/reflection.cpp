#include "tempolearn/common/reflection.h"

namespace tempolearn {

std::vector<std::string> splitNames(std::string_view list) {
  std::vector<std::string> names(1);
  for (const char letter : list) {
    if (letter == ',') {
      names.emplace_back();
    } else if (letter != ' ') {
      names.back() += letter;
    }
  }
  return names;
}

std::vector<std::string> splitEnumerators(std::string_view list) {
  std::string spelled;
  for (const char letter : list) {
    if (letter >= 'A' && letter <= 'Z') {
      spelled += {'-', static_cast<char>(letter - 'A' + 'a')};
    } else if (letter != '_') {
      spelled += letter;
    }
  }
  return splitNames(spelled);
}

}  // namespace tempolearn
