#include "tempolearn/numerics/student.h"

#include <unsupported/Eigen/SpecialFunctions>

namespace tempolearn {

double studentTail(double t, double degrees) {
  const double beyond = Eigen::numext::betainc(degrees / 2, 0.5, degrees / (degrees + t * t)) / 2;
  return t > 0 ? beyond : 1 - beyond;
}

double studentQuantile(double tail, double degrees) {
  double low = 0;
  // Even with one degree of freedom, the tail beyond t is less than 1 / t.
  double high = 1 / tail;
  while (high - low > 1e-13 * high) {
    const double middle = (low + high) / 2;
    (studentTail(middle, degrees) > tail ? low : high) = middle;
  }
  return low;
}

}  // namespace tempolearn
