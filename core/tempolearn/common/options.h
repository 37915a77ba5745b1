// An options struct holds its defaults, and its `table()` gives each option's name, range and help. Validation, the
// TypeScript types, the CLI's flags and the reference tables are all made from that.
//
// A struct that also has `static Options paper()` starts from those values when the caller asks for that preset.
#pragma once

#include <limits>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "tempolearn/common/reflection.h"

namespace tempolearn {

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();
inline constexpr double kMissing = std::numeric_limits<double>::quiet_NaN();

TEMPOLEARN_ENUM(Preset, default_, paper)

/// The numbers that an option takes. They must be finite unless `orInfinity` says otherwise.
struct Range {
  double low = -kInfinity;
  double high = kInfinity;
  bool excludesLow = false;
  bool allowsInfinity = false;

  static constexpr Range atLeast(double low) { return {low}; }
  static constexpr Range above(double low) { return {low, kInfinity, true}; }
  static constexpr Range between(double low, double high) { return {low, high}; }
  constexpr Range orInfinity() const { return {low, high, excludesLow, true}; }

  bool contains(double value) const;
  /// For example "from 0 to 1". Empty where any finite number will do.
  std::string text() const;
};

/// An enum member, seen as its position among the enum's names.
struct Choice {
  std::uint8_t* position;
  const std::vector<std::string>* names;
};

template <class Enum>
Choice choice(Enum& member) {
  return {reinterpret_cast<std::uint8_t*>(&member), &namesOf<Enum>()};
}

struct Option {
  const char* name;
  /// An empty optional means "chosen from the data", or "off"; the help says which.
  std::variant<bool*, int*, double*, std::string*, std::optional<bool>*, std::optional<int>*, std::optional<double>*,
               std::vector<int>*, std::vector<double>*, std::vector<std::string>*, Choice>
      member;
  const char* help;
  Range range = {};
};

using OptionTable = std::vector<Option>;

/// For options that take in another struct's: all of them appear side by side, under their own names.
OptionTable operator+(OptionTable first, const OptionTable& second);

Option seedOption(int& seed);
Option presetOption(Preset& preset);

void checkRanges(const OptionTable& table);

/// Throws for the first option that is out of range.
template <class Options>
void validate(Options options) {
  checkRanges(options.table());
}

}  // namespace tempolearn
