#pragma once

#include <span>
#include <vector>

#include "tempolearn/common/reflection.h"

namespace tempolearn {

/// Always at 95%.
struct ConfidenceInterval {
  double low = 0, high = 0;
  TEMPOLEARN_FIELDS(low, high)
};

/// Wilson's (1927) score interval, which stays honest for few trials and for proportions near 0 or 1.
ConfidenceInterval proportionInterval(int successes, int trials);

struct PairedTest {
  /// The mean of first - second, and its interval.
  double difference = 0;
  ConfidenceInterval interval;
  double t = 0;
  /// Two-sided. It is 1 where the samples are the same, and 0 where they differ by a constant.
  double p = 1;
};

/// Student's t-test on at least two pairs.
PairedTest pairedTTest(std::span<const double> first, std::span<const double> second);

/// Holm's (1979) adjusted p-values, which bound the chance of any false finding.
std::vector<double> holmAdjusted(std::span<const double> pValues);

}  // namespace tempolearn
