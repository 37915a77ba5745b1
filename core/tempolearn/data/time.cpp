#include "tempolearn/data/time.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace tempolearn {

double snapTime(double time) {
  if (time == std::floor(time)) return time + 0.0;  // -0 becomes 0
  const double size = std::abs(time);
  // At most nine decimals, and at most the fifteen digits that a double always keeps.
  double scale = 1e9;
  while (scale > 1 && size * scale >= 1e15) scale /= 10;
  const double decimal = std::rint(time * scale) / scale;
  // Differences and long sums carry the error of larger numbers, hence the absolute term.
  const double rounding = std::max(2 * std::numeric_limits<double>::epsilon() * size, 1e-11);
  return std::abs(decimal - time) <= rounding ? decimal + 0.0 : time;
}

}  // namespace tempolearn
