#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "tempolearn/common/reflection.h"

namespace tempolearn {

TEMPOLEARN_ENUM(ErrorCode, invalidOption, invalidData, invalidFile, invalidModel, tooLarge, internal)

/// A caller's mistake or a limit. The message names the option or row, and says what to change.
class Error : public std::runtime_error {
 public:
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  ErrorCode code() const { return code_; }

 private:
  ErrorCode code_;
};

void appendText(std::string& text, std::string_view part);
void appendText(std::string& text, double part);

/// Joins text and numbers. Streams and std::format would each add over 100 KB to the WebAssembly.
template <class... Parts>
std::string joinText(const Parts&... parts) {
  std::string text;
  (appendText(text, parts), ...);
  return text;
}

template <class... Parts>
[[noreturn, gnu::cold, gnu::noinline]] void fail(ErrorCode code, const Parts&... parts) {
  throw Error(code, joinText(parts...));
}

/// Checks an invariant of a model that came from a file.
void requireModel(bool holds, std::string_view problem);

}  // namespace tempolearn
