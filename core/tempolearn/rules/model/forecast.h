#pragma once

#include <span>
#include <vector>

#include "tempolearn/rules/model/rule.h"

namespace tempolearn::rules {

/// Probabilities of outcomes, kept as a multiple of their overall frequencies plus a few corrections, so that the cost
/// of a prediction does not grow with the number of outcomes. Outcomes are numbered commonest first.
class Forecast {
 public:
  /// Keeps a reference to the counts.
  explicit Forecast(const OutcomeCounts& overall);

  /// Back to the overall frequencies.
  void reset();
  /// Gives each outcome its count out of `total`, and scales what was there to fill the rest. Skips kNone.
  void blend(std::span<const int> outcomes, std::span<const int> counts, double total);
  void add(int outcome, double amount);
  /// The first delay that is suggested for an outcome stands; without one it has its overall delay.
  void suggestDelay(int outcome, double delay);
  /// Becomes `1 - share` of itself and `share` of the other.
  void mix(const Forecast& other, double share);
  /// Multiplies each outcome's overall frequency by the exponential of what has been added to it, and normalises.
  void exponentiate();

  double frequency(int outcome) const { return outcome < frequencies_.size() ? frequencies_[outcome] : 0; }
  double probability(int outcome) const;
  /// Leaves room for what training never showed.
  double smoothed(int outcome) const;
  /// Whether the outcome has any probability but for smoothing.
  bool covers(int outcome) const { return isComplete_ ? probability(outcome) > 0 : names(outcome); }
  double delay(int outcome) const;
  /// The likeliest outcomes that have any probability, likeliest first. Ties go to the commoner.
  const std::vector<int>& ranked(int most);

 private:
  void scale(double factor);
  bool names(int outcome) const { return outcome != kNone && outcome < isNamed_.size() && isNamed_[outcome] != 0; }

  const OutcomeCounts& overall_;
  std::vector<double> frequencies_, added_, delays_;
  std::vector<int> named_, isNamed_, ranked_;
  double multiple_ = 1;
  /// False where the overall frequencies only smooth some counts.
  bool isComplete_ = true;
};

}  // namespace tempolearn::rules
