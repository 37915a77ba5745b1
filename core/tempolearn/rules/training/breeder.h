// Grows conditions towards a goal: the points where an outcome came and the model did not expect it.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "tempolearn/common/random.h"
#include "tempolearn/rules/training/pool.h"

namespace tempolearn::rules {

/// Of some points: how many there are, at how many the outcome came, and at how many it was expected. The three share
/// one integer so that a histogram takes one addition a point, which limits a pool to kMostPoints.
class Evidence {
 public:
  static constexpr int kMostPoints = 40000;

  Evidence() = default;
  /// A point that stands for `weight` points.
  Evidence(bool came, float expected, int weight = 1)
      : packed_(weight * (std::uint64_t{came} << 48 | std::uint64_t{1} << 32 | static_cast<int>(expected * kUnit))) {}

  double came() const { return static_cast<int>(packed_ >> 48); }
  double count() const { return static_cast<int>(packed_ >> 32 & 0xffff); }
  double expected() const { return static_cast<std::uint32_t>(packed_) * (1.0 / kUnit); }
  bool isEmpty() const { return packed_ == 0; }
  void operator+=(Evidence other) { packed_ += other.packed_; }
  Evidence operator-(Evidence other) const {
    other.packed_ = packed_ - other.packed_;
    return other;
  }

 private:
  static constexpr float kUnit = 65536;
  std::uint64_t packed_ = 0;
};

class Breeder {
 public:
  /// `costWeight` is what a nat of description counts for beside a nat of likelihood. With `seeksShortfall`, points
  /// where the outcome is rarer than expected are as good as those where it is commoner.
  Breeder(Pool& pool, Random& random, int maxTests, double costWeight, bool seeksShortfall);

  /// Sets the goal. `expected` is a probability for each point; those outside `region` do not count.
  void aim(std::span<const int> outcomes, int outcome, std::span<const float> expected, BitSpan region);
  /// The same from a sample of the region, in which the points that surprise the model are likeliest to be.
  void aimAtSample(std::span<const int> outcomes, int outcome, std::span<const float> expected, BitSpan region);
  Evidence evidenceFor(const Conjunction& tests);
  /// About the likelihood that a rule with this condition would gain, less its cost.
  double fitnessOf(const Conjunction& tests, Evidence evidence) const;

  /// Adds the best test of the familiar quantities and `tries` others, if that makes the condition fitter. The others
  /// are drawn at random, or with `isSystematic` are the cheapest. Returns the evidence for the resulting condition.
  Evidence grow(Conjunction& tests, std::span<const int> familiar, int tries, bool isSystematic = false);

  /// Mostly a cheap one.
  int randomQuantity();
  /// Adds a test of the quantity that holds at the point, if there is one.
  void addTrueAt(Conjunction& tests, int quantity, int point);
  bool hasRoom(const Conjunction& tests) const { return tests.size() < maxTests_; }

 private:
  struct Offer {
    double gain = 0;
    PoolTest test;
    Evidence evidence;
  };

  /// Lets the many gains that lose be compared without a division.
  struct Ratio {
    double numerator = 0, denominator = 1;
    double value() const { return numerator / denominator; }
  };

  Ratio gainOf(Evidence evidence) const;
  const Bits& select(const Conjunction& tests);
  void offerTests(int quantity, double cost, Evidence total, Offer& best);

  Pool& pool_;
  Random& random_;
  int maxTests_;
  double costWeight_;
  bool seeksShortfall_;
  std::vector<Evidence> evidence_, selectedEvidence_;
  std::vector<int> selectedPoints_;
  int selectedCount_ = 0;
  Bits region_, selected_;
  std::array<Evidence, 256> histogram_;
};

}  // namespace tempolearn::rules
