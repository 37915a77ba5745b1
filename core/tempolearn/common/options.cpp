#include "tempolearn/common/options.h"

#include <cmath>

#include "tempolearn/common/error.h"

namespace tempolearn {
namespace {

void checkMember(const Option& option, double value) {
  if (option.range.contains(value)) return;
  const std::string range = option.range.text();
  fail(ErrorCode::invalidOption, "Option ", option.name, " is ", value, "; it must be a ",
       option.range.allowsInfinity ? "" : "finite ", "number", range.empty() ? "" : " ", range, ".");
}

void checkMember(const Option& /*option*/, const std::string& /*value*/) {}

template <class T>
void checkMember(const Option& option, const std::optional<T>& value) {
  if (value) checkMember(option, *value);
}

template <class T>
void checkMember(const Option& option, const std::vector<T>& values) {
  for (const T& value : values) checkMember(option, value);
}

}  // namespace

bool Range::contains(double value) const {
  if (!std::isfinite(value)) return allowsInfinity && value > 0;
  return (excludesLow ? value > low : value >= low) && value <= high;
}

std::string Range::text() const {
  if (low == -kInfinity) return high == kInfinity ? "" : joinText("up to ", high);
  if (high < kInfinity) return joinText(excludesLow ? "above " : "from ", low, excludesLow ? " up to " : " to ", high);
  return joinText(excludesLow ? "above " : "from ", low, excludesLow ? "" : " up",
                  allowsInfinity ? ", or Infinity" : "");
}

OptionTable operator+(OptionTable first, const OptionTable& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

Option seedOption(int& seed) {
  return {"seed", &seed, "The same seed gives the same result everywhere.", Range::atLeast(0)};
}

Option presetOption(Preset& preset) {
  return {"preset", choice(preset), "'paper' starts from the paper's settings; other options still override them."};
}

void checkRanges(const OptionTable& table) {
  for (const Option& option : table) {
    std::visit(
        [&]<class Member>(const Member& member) {
          if constexpr (std::is_pointer_v<Member>) checkMember(option, *member);
        },
        option.member);
  }
}

}  // namespace tempolearn
