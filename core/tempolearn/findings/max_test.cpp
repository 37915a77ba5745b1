#include "tempolearn/findings/max_test.h"

#include <algorithm>
#include <cmath>

namespace tempolearn {
namespace {

// A recording's ends are marked by its own intervals, so copies pack them a little closer than they were. A shortfall
// is a finding only if it is larger than that can explain.
constexpr double kLargestRareRatio = 0.7;

// Findings are more often of an excess, which therefore gets most of the risk of a false one.
constexpr double kWeightOfRarity = 0.85;

/// Without this margin, a few occurrences of something that no other copy has would score infinitely high, and so would
/// a trifling change in something steady. The root of a Poisson count has a variance of 0.25.
double withMargin(double variance, double expected) {
  return variance + std::max(0.4 / (4 + expected), 0.03);
}

}  // namespace

Deviation MaxTest::add(std::span<const float> amounts, std::span<const float> counts, Tails tails) {
  // The root of a count varies about as much when it is small as when it is large.
  double roots = 0, total = 0;
  for (const double amount : amounts) {
    roots += std::sqrt(amount);
    total += amount;
  }
  const double others = static_cast<double>(amounts.size()) - 1;
  const auto deviationOf = [&](double amount, double count) {
    const double meanRoot = (roots - std::sqrt(amount)) / others;
    Deviation deviation{(total - amount) / others};
    deviation.spread =
        std::sqrt(withMargin(std::max(0.0, deviation.expected - meanRoot * meanRoot), deviation.expected));
    // Roots tame the long upper tail of a count, but would stretch its short lower one.
    const double shortfall = deviation.expected - amount;
    deviation.score =
        (shortfall > 0 ? -shortfall / (2 * std::sqrt(deviation.expected)) : std::sqrt(amount) - meanRoot) /
        deviation.spread;
    // A single occurrence is not a finding.
    const bool couldBeFinding =
        deviation.score > 0 ? tails == Tails::both && count > 1 : amount <= kLargestRareRatio * deviation.expected;
    if (couldBeFinding) deviation.strength = std::max(deviation.score, -kWeightOfRarity * deviation.score);
    return deviation;
  };
  // Most statistics are 0 in most copies.
  const double ofNone = deviationOf(0, 0).strength;
  for (std::size_t copy = 1; copy < amounts.size(); ++copy) {
    const double strength = amounts[copy] == 0 ? ofNone : deviationOf(amounts[copy], counts[copy]).strength;
    strongest_[copy - 1] = std::max(strongest_[copy - 1], strength);
  }
  return deviationOf(amounts[0], counts[0]);
}

double MaxTest::pOf(double strength) const {
  const auto reached = std::ranges::count_if(strongest_, [&](double top) { return top >= strength; });
  return (1.0 + static_cast<double>(reached)) / (1.0 + static_cast<double>(strongest_.size()));
}

}  // namespace tempolearn
