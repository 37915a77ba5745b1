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

namespace tempolearn {

/// Every list has a value for each case.
struct Excess {
  std::vector<double> values;
  /// What chance alone gives them.
  std::vector<double> variances;
  /// Amounts that the excess may be proportional to. A case that could not have had the arrangement has 0.
  std::vector<std::vector<double>> scales;
};

/// The two-sided p-value of one label against the others.
double excessDifferenceP(const Cases& cases, int label, const Excess& excess);

}  // namespace tempolearn
