#include "tempolearn/evaluation/significance.h"

#include <gtest/gtest.h>

#include <cmath>

#include "tempolearn/numerics/student.h"
#include "tests/core/fixtures/scipy.h"

namespace tempolearn {
namespace {

void expectRelativelyNear(double actual, double expected) {
  EXPECT_NEAR(actual, expected, 1e-8 * std::abs(expected));
}

TEST(Significance, StudentTailAgreesWithSciPy) {
  for (const auto& row : scipy::kStudent) expectRelativelyNear(studentTail(row[0], row[1]), row[2]);
}

TEST(Significance, PairedTestAgreesWithSciPy) {
  const PairedTest test = pairedTTest(scipy::kFirst, scipy::kSecond);
  expectRelativelyNear(test.t, scipy::kPairedTest[0]);
  expectRelativelyNear(test.p, scipy::kPairedTest[1]);
  expectRelativelyNear(test.interval.low, scipy::kPairedTest[2]);
  expectRelativelyNear(test.interval.high, scipy::kPairedTest[3]);
}

TEST(Significance, PairedTestCopesWithNoVariance) {
  const std::vector<double> high = {1, 0.75};
  const std::vector<double> low = {0.5, 0.25};
  EXPECT_EQ(pairedTTest(high, high).p, 1);
  EXPECT_EQ(pairedTTest(high, low).p, 0);
  EXPECT_EQ(pairedTTest(low, high).difference, -0.5);
}

TEST(Significance, WilsonIntervalAgreesWithSciPy) {
  for (const auto& row : scipy::kWilson) {
    const ConfidenceInterval interval = proportionInterval(row[0], row[1]);
    expectRelativelyNear(interval.low, row[2]);
    expectRelativelyNear(interval.high, row[3]);
  }
}

TEST(Significance, HolmMultipliesEachByTheTestsLeftAndKeepsTheOrder) {
  const std::vector<double> p = {0.125, 0.03125, 0.0625, 0.0625};
  EXPECT_EQ(holmAdjusted(p), (std::vector{0.1875, 0.125, 0.1875, 0.1875}));
}

}  // namespace
}  // namespace tempolearn
