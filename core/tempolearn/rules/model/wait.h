// How long it is until the next target starts. Each wait rule that fires adds its weight to a score, which estimates
// the median of ln(1 + wait). The spread around that is the one that training points with a like score had.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "tempolearn/rules/model/matcher.h"

namespace tempolearn::rules {

/// The probabilities at which a distribution is stored. It is linear in ln(1 + wait) between them.
inline constexpr std::array kWaitLevels = {0.0, 0.002, 0.01, 0.03, 0.06, 0.1,  0.15, 0.2,  0.3,   0.4, 0.5,
                                           0.6, 0.7,   0.8,  0.85, 0.9,  0.94, 0.97, 0.99, 0.998, 1.0};

/// The median and the middle 80%.
struct CoreWait {
  double median = kMissing, low = kMissing, high = kMissing;
  TEMPOLEARN_FIELDS(median, low, high)
};

struct WaitModel {
  /// The last one always fires. Empty where nothing is known about waits.
  std::vector<CoreRule> rules;
  /// For each rule, the waits in training where it fired.
  std::vector<CoreWait> seen;
  /// The rising scores at which one group of points ends and the next begins.
  std::vector<double> bounds;
  /// For each group, the quantiles of ln(1 + wait) − score at kWaitLevels.
  std::vector<std::vector<double>> errors;
  TEMPOLEARN_FIELDS(rules, seen, bounds, errors)
};

/// The distribution of one wait. It refers to its model.
class Wait {
 public:
  Wait() = default;
  Wait(const WaitModel& model, double score);

  bool isKnown() const { return !errors_.empty(); }
  /// NaN for a wait that is not known.
  double quantile(double probability) const;
  /// The probability that the wait is longer than this: 0 beyond the longest that training suggests.
  double survival(double span) const;
  CoreWait summary() const { return {quantile(0.5), quantile(0.1), quantile(0.9)}; }

 private:
  double knot(std::size_t level) const { return score_ + errors_[level]; }

  double score_ = 0;
  std::span<const double> errors_;
};

class WaitPredictor {
 public:
  /// Keeps a reference to the model.
  WaitPredictor(const WaitModel& model, int horizon);

  /// Matches the rules against a block of points. The other methods take a point's place in it.
  void load(const Stream& stream, std::span<const Point> block);
  Wait at(int point) const;
  std::vector<int> fired(int point) const;

 private:
  const WaitModel& model_;
  Matcher matcher_;
  std::vector<Program> programs_;
  /// The points with a history, and those of them at which each rule fires.
  Word known_ = 0;
  Bits fires_;
};

}  // namespace tempolearn::rules
