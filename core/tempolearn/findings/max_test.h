// Tests many statistics at once against copies of the data from a null model.
//
// If the null model holds, the data is just one more copy. So all are treated alike: each statistic gets, in each copy,
// a score for how far it stands from its values in the rest. A p-value is the share of the copies whose most extreme
// score of all reaches the data's own (Westfall and Young, 1993), which allows for the number of statistics.
#pragma once

#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

namespace tempolearn {

/// A p-value up to this is a finding.
inline constexpr double kSignificance = 0.05;

/// One statistic in the data, against the copies.
struct Deviation {
  /// The mean of the copies.
  double expected = 0;
  /// In standard deviations.
  double score = 0;
  /// The standard deviation of the copies' square roots.
  double spread = 0;
  /// What the score counts for: 0 if it could not be a finding.
  double strength = 0;

  /// Lists are sorted by this: first what could be a finding, and then the rest by their scores.
  double weakness() const { return strength > 0 ? -strength : 1 / (1 + std::abs(score)); }
};

class MaxTest {
 public:
  enum class Tails : std::uint8_t { both, lower };

  explicit MaxTest(int copies) : strongest_(copies) {}

  /// `amounts` and `counts` start with the data's. An amount is measured in occurrences, and may weigh them.
  Deviation add(std::span<const float> amounts, std::span<const float> counts, Tails tails = Tails::both);

  /// Call this once all have been added.
  double pOf(double strength) const;

 private:
  /// For each copy.
  std::vector<double> strongest_;
};

}  // namespace tempolearn
