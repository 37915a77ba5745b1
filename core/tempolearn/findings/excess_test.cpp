#include "tempolearn/findings/excess_test.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>

#include "tempolearn/numerics/student.h"

namespace tempolearn {
namespace {

constexpr int kCasesThatShowSpread = 6;

struct ScaledScore {
  double t, degrees;
};

/// Empty if the scale is 0 throughout.
std::optional<ScaledScore> scoreOnScale(const Cases& cases, int label, const Excess& excess,
                                        std::span<const double> scale) {
  double score = 0, squares = 0, count = 0, fitted = 1;
  // Of the other labels, and of this one.
  std::array<double, 2> byChance{}, inExcess{};
  bool isUsed = false;
  for (const std::vector<int>& block : cases.blocks) {
    double all = 0, inLabel = 0, total = 0;
    for (const int index : block) {
      all += scale[index];
      inLabel += cases.labels[index] == label ? scale[index] : 0;
      total += excess.values[index];
    }
    isUsed = isUsed || all > 0;
    if (inLabel == 0 || inLabel == all) continue;
    ++fitted;
    for (const int index : block) {
      if (scale[index] == 0 && excess.values[index] == 0) continue;
      const double side = (cases.labels[index] == label ? 1 : 0) - inLabel / all;
      const double term = side * (excess.values[index] - total / all * scale[index]);
      score += term;
      squares += term * term;
      byChance[side > 0 ? 1 : 0] += side * side * excess.variances[index];
      inExcess[side > 0 ? 1 : 0] += excess.values[index] > 0 ? 1 : 0;
      ++count;
    }
  }
  if (!isUsed) return {};
  if (count <= fitted) return ScaledScore{0, 1};
  // Cases that mostly lack a rare arrangement look more alike than they are, hence the floor.
  double floor = 0;
  for (const int side : {0, 1}) floor += inExcess[side] < kCasesThatShowSpread ? byChance[side] : 0;
  const double variance = std::max((squares - score * score / count) * count / (count - fitted), floor);
  // Nor can they agree better than all pointing one way.
  return ScaledScore{score / std::sqrt(std::max(variance, score * score / (4 * count) + 1e-300)), count - fitted};
}

}  // namespace

double excessDifferenceP(const Cases& cases, int label, const Excess& excess) {
  std::optional<ScaledScore> weakest;
  for (const std::vector<double>& scale : excess.scales) {
    const std::optional<ScaledScore> score = scoreOnScale(cases, label, excess, scale);
    if (!score) continue;
    if (weakest && weakest->t * score->t <= 0) return 1;
    if (!weakest || std::abs(score->t) < std::abs(weakest->t)) weakest = score;
  }
  return weakest ? std::min(1.0, 2 * studentTail(std::abs(weakest->t), weakest->degrees)) : 1;
}

}  // namespace tempolearn
