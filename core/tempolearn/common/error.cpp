#include "tempolearn/common/error.h"

#include <array>
#include <cmath>
#include <cstdio>

namespace tempolearn {

void appendText(std::string& text, std::string_view part) {
  text += part;
}

void appendText(std::string& text, double part) {
  if (!std::isfinite(part)) {
    text += std::isnan(part) ? "NaN" : part > 0 ? "Infinity" : "-Infinity";
    return;
  }
  std::array<char, 32> digits{};
  text.append(digits.data(), std::snprintf(digits.data(), digits.size(), "%.15g", part));
}

void requireModel(bool holds, std::string_view problem) {
  if (!holds) fail(ErrorCode::invalidModel, "The model is damaged: ", problem, ". Restore the file, or train again.");
}

}  // namespace tempolearn
