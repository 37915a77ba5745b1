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
  const auto isInLabel = [&](std::size_t at) { return cases.labels[excess.cases[at]] == label ? 1 : 0; };
  for (std::size_t first = 0, last = 0; first < scale.size(); first = last) {
    double all = 0, inLabel = 0, total = 0;
    for (; last < scale.size() && cases.blockOf[excess.cases[last]] == cases.blockOf[excess.cases[first]]; ++last) {
      all += scale[last];
      inLabel += isInLabel(last) * scale[last];
      total += excess.values[last];
    }
    isUsed = isUsed || all > 0;
    if (inLabel == 0 || inLabel == all) continue;
    ++fitted;
    for (std::size_t at = first; at < last; ++at) {
      if (scale[at] == 0 && excess.values[at] == 0) continue;
      const double side = isInLabel(at) - inLabel / all;
      const double term = side * (excess.values[at] - total / all * scale[at]);
      score += term;
      squares += term * term;
      byChance[side > 0 ? 1 : 0] += side * side * excess.variances[at];
      inExcess[side > 0 ? 1 : 0] += excess.values[at] > 0 ? 1 : 0;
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

ActionAmounts::ActionAmounts(const Timeline& timeline, const Cases& cases, std::span<const double> weights)
    : amounts_(timeline.actionCount) {
  for (const int recording : cases.recordingsInOrder()) {
    const int index = cases.caseOf[recording];
    for (int at = timeline.offsets[recording]; index >= 0 && at < timeline.offsets[recording + 1]; ++at) {
      std::vector<Amount>& amounts = amounts_[timeline.action[at]];
      if (amounts.empty() || amounts.back().index != index) amounts.push_back({index, 0});
      amounts.back().value += weights[recording];
    }
  }
}

Excess ActionAmounts::inCasesWith(std::span<const int> actions) const {
  Excess excess;
  excess.cases.reserve(of(actions[0]).size());
  for (const Amount& amount : of(actions[0])) excess.cases.push_back(amount.index);
  for (const int action : actions.subspan(1)) {
    std::span<const Amount> rest = of(action);
    std::erase_if(excess.cases, [&](int index) {
      while (!rest.empty() && rest[0].index < index) rest = rest.subspan(1);
      return rest.empty() || rest[0].index != index;
    });
  }
  excess.values = excess.variances = std::vector<double>(excess.cases.size());
  for (const int action : actions) {
    const Amount* amount = of(action).data();
    std::ranges::transform(excess.cases, excess.scales.emplace_back(excess.cases.size()).begin(), [&](int index) {
      while (amount->index < index) ++amount;
      return amount->value;
    });
  }
  return excess;
}

double excessDifferenceP(const Cases& cases, int label, const Excess& excess, double tests) {
  double weakest = 0, p = 1;
  for (const std::vector<double>& scale : excess.scales) {
    const std::optional<ScaledScore> score = scoreOnScale(cases, label, excess, scale);
    if (!score) continue;
    if (weakest * score->t < 0) return 1;
    if (weakest != 0 && std::abs(score->t) >= std::abs(weakest)) continue;
    weakest = score->t;
    p = 2 * tests * studentTail(std::abs(weakest), score->degrees);
    if (weakest == 0 || p >= 1) return 1;
  }
  return p;
}

}  // namespace tempolearn
