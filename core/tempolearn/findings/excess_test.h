// Whether an arrangement differs between labels beyond what the rates of its actions explain.
//
// A case's excess is how much more it has of the arrangement than its own copies from a null model have. Labels that
// share one arrangement but differ in rates still differ in excess, and no one scale makes them comparable: a reply
// grows with the calls, and a meeting with both parties. So the excess is taken on each of several scales, and the
// labels differ only if they do on all of them, in one direction. The test on each is a score test with a sandwich
// variance (White, 1980), which does not assume that the labels' cases are equally noisy.
#pragma once

#include <span>
#include <vector>

#include "tempolearn/findings/cases.h"
#include "tempolearn/patterns/timeline.h"

namespace tempolearn {

struct Excess {
  /// The cases that could have had the arrangement, rising. Every other list has a value for each of them.
  std::vector<int> cases;
  std::vector<double> values;
  /// What chance alone gives the values.
  std::vector<double> variances;
  /// Amounts that the excess may be proportional to.
  std::vector<std::vector<double>> scales;
};

/// How much of each action each case has.
class ActionAmounts {
 public:
  struct Amount {
    int index;
    double value;
  };

  /// Each interval counts for the weight of its recording.
  ActionAmounts(const Timeline& timeline, const Cases& cases, std::span<const double> weights);

  /// For the cases that have the action, rising.
  std::span<const Amount> of(int action) const { return amounts_[action]; }
  /// An excess of 0 in the cases that have all these actions. Its scales are the amounts of each.
  Excess inCasesWith(std::span<const int> actions) const;

 private:
  std::vector<std::vector<Amount>> amounts_;
};

/// The two-sided p-value of one label against the others, with Bonferroni's correction for this many tests.
double excessDifferenceP(const Cases& cases, int label, const Excess& excess, double tests);

}  // namespace tempolearn
