#include "tempolearn/numerics/readable_number.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace tempolearn {

double roundToDigits(double value, int digits) {
  if (value == 0 || !std::isfinite(value)) return value;
  const double decimals = digits - 1 - std::floor(std::log10(std::abs(value)));
  // Whole powers of ten are exact, and their reciprocals are not.
  const double power = std::pow(10, std::abs(decimals));
  if (!std::isfinite(power)) return value;
  return decimals >= 0 ? std::round(value * power) / power : std::round(value / power) * power;
}

double simplestBetween(double low, double high) {
  if (low <= 0 && high >= 0) return 0;
  const double middle = low / 2 + high / 2;
  for (int digits = 1; digits <= std::numeric_limits<double>::digits10; ++digits) {
    const double rounded = roundToDigits(middle, digits);
    if (rounded >= low && rounded <= high) return rounded;
  }
  return std::clamp(middle, low, high);
}

}  // namespace tempolearn
