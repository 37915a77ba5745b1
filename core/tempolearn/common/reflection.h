// Lets plain structs and enums state their own member names, so that the bindings, the TypeScript types and the saved
// models all follow from one declaration.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

/// Inside a struct, after its members: lists those that make up its value.
#define TEMPOLEARN_FIELDS(...)                \
  static constexpr const char* fieldNames() { \
    return #__VA_ARGS__;                      \
  }                                           \
  auto fields() {                             \
    return std::tie(__VA_ARGS__);             \
  }                                           \
  auto fields() const {                       \
    return std::tie(__VA_ARGS__);             \
  }

/// Declares an enum whose values are spelled in kebab-case outside C++. A trailing underscore is dropped: `auto_`.
#define TEMPOLEARN_ENUM(Name, ...)                \
  enum class Name : std::uint8_t { __VA_ARGS__ }; \
  constexpr const char* enumeratorNames(Name) {   \
    return #__VA_ARGS__;                          \
  }

namespace tempolearn {

/// The names in a list that one of the macros above recorded.
std::vector<std::string> splitNames(std::string_view list);

/// The same, spelled as enum values are outside C++.
std::vector<std::string> splitEnumerators(std::string_view list);

template <class Enum>
const std::vector<std::string>& namesOf() {
  static const std::vector<std::string> names = splitEnumerators(enumeratorNames(Enum{}));
  return names;
}

template <class Enum>
const std::string& nameOf(Enum value) {
  return namesOf<Enum>()[static_cast<std::size_t>(value)];
}

}  // namespace tempolearn
