#include "tempolearn/numerics/student.h"

#include <cmath>

namespace tempolearn {
namespace {

constexpr double kTermPrecision = 1e-15;
constexpr int kMostTerms = 100'000;

/// The regularised incomplete beta function Iₓ(a, b): the continued fraction of the NIST Digital Library of
/// Mathematical Functions, 8.17.22, by Lentz's method.
double incompleteBeta(double x, double a, double b) {
  if (x <= 0) return 0;
  // The fraction converges quickly only below the distribution's bulk. The margin keeps rounding from mirroring twice.
  if (x > (a + 1) / (a + b + 2) + 1e-9) return 1 - incompleteBeta(1 - x, b, a);
  const auto nonzero = [](double value) { return value == 0 ? 1e-300 : value; };
  double fraction = 1;
  double upper = 1;
  double lower = 0;
  for (int n = 1; n < kMostTerms; ++n) {
    const int m = n / 2;
    const double term = (n % 2 == 0 ? m * (b - m) : -(a + m) * (a + b + m)) * x / ((a + n - 1) * (a + n));
    upper = nonzero(1 + term / upper);
    lower = 1 / nonzero(1 + term * lower);
    fraction *= upper * lower;
    if (!(std::abs(upper * lower - 1) > kTermPrecision)) break;
  }
  const double logBeta = std::lgamma(a) + std::lgamma(b) - std::lgamma(a + b);
  return std::exp(a * std::log(x) + b * std::log1p(-x) - logBeta) / a / fraction;
}

}  // namespace

double studentTail(double t, double degrees) {
  const double beyond = incompleteBeta(degrees / (degrees + t * t), degrees / 2, 0.5) / 2;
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
