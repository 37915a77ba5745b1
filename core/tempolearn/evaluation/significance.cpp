#include "tempolearn/evaluation/significance.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/order.h"
#include "tempolearn/numerics/student.h"

namespace tempolearn {
namespace {

constexpr double kTailOutsideInterval = 0.025;
constexpr double kNormalQuantile = 1.959963984540054;

}  // namespace

ConfidenceInterval proportionInterval(int successes, int trials) {
  if (trials == 0) return {0, 1};
  const double z = kNormalQuantile;
  const double centre = (successes + z * z / 2) / (trials + z * z);
  const double variance = static_cast<double>(successes) * (trials - successes) / trials;
  const double reach = z * std::sqrt(variance + z * z / 4) / (trials + z * z);
  return {successes == 0 ? 0 : centre - reach, successes == trials ? 1 : centre + reach};
}

PairedTest pairedTTest(std::span<const double> first, std::span<const double> second) {
  const double count = first.size();
  double mean = 0;
  for (int at = 0; at < count; ++at) mean += first[at] - second[at];
  mean /= count;
  double squares = 0;
  for (int at = 0; at < count; ++at) squares += std::pow(first[at] - second[at] - mean, 2);
  const double standardError = std::sqrt(squares / (count - 1) / count);
  const double reach = studentQuantile(kTailOutsideInterval, count - 1) * standardError;
  const double t = mean == 0 ? 0 : mean / standardError;
  return {mean, {mean - reach, mean + reach}, t, 2 * studentTail(std::abs(t), count - 1)};
}

std::vector<double> holmAdjusted(std::span<const double> pValues) {
  double left = pValues.size();
  std::vector<double> adjusted(pValues.size());
  double largest = 0;
  for (const int index : ascendingOrder(pValues)) {
    largest = std::max(largest, std::min(1.0, pValues[index] * left--));
    adjusted[index] = largest;
  }
  return adjusted;
}

}  // namespace tempolearn
