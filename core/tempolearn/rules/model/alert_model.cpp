#include "tempolearn/rules/model/alert_model.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/common/lists.h"

namespace tempolearn::rules {

double tailRank(int index) {
  return index == 0 ? 1 : std::ldexp(index % 2 == 1 ? 2 : 1.5, index / 2);
}

double UpperTail::atRank(double rank) const {
  if (values.empty()) return kInfinity;
  if (rank <= 1) return values[0] / rank;
  for (int index = 1; index < values.size(); ++index) {
    const double above = tailRank(index - 1), below = std::min<double>(tailRank(index), count);
    if (rank > below) continue;
    return values[index - 1] * std::pow(values[index] / values[index - 1], (rank - above) / (below - above));
  }
  return values.back();
}

double UpperTail::sharePassing(double value) const {
  if (values.empty()) return 0;
  if (value >= values[0]) return values[0] / value / (count + 1);
  for (int index = 1; index < values.size(); ++index) {
    if (value < values[index]) continue;
    const double part = std::log(value / values[index - 1]) / std::log(values[index] / values[index - 1]);
    return std::lerp(tailRank(index - 1), std::min<double>(tailRank(index), count), part) / (count + 1);
  }
  return 1;
}

double AlertModel::contextOf(const Trigram& start, int length) const {
  if (length == 0) return 0;
  if (start.previous < 0 || (length == 2 && start.earlier < 0)) return -1;
  return 1 + start.previous + (length == 2 ? start.earlier + 1 : 0) * (static_cast<double>(actions.size()) + 1);
}

int AlertModel::timesFollowed(const std::vector<int>& counts) const {
  int total = 0;
  for (std::size_t at = 0; at < counts.size(); at += 2)
    total += counts[at] == surplus() ? -counts[at + 1] : counts[at + 1];
  return total;
}

StartCounts AlertModel::countsOf(const Trigram& start, int leftOut) const {
  StartCounts counts{.probability = 1 / static_cast<double>(actions.size())};
  for (int length = 0; length <= 2; ++length) {
    const int context = indexIn(contexts, contextOf(start, length));
    if (context < 0) break;
    Succession found{-leftOut, timesFollowed(followers[context]) - leftOut};
    for (std::size_t at = 0; at < followers[context].size(); at += 2) {
      if (followers[context][at] == start.action) found.count += followers[context][at + 1];
    }
    found.total = std::max(found.total, found.count);
    counts.probability = (found.count + counts.probability) / (found.total + 1);
    if (length == 0) counts.commonness = counts.probability * static_cast<double>(actions.size());
    if (length > 0) (length == 1 ? counts.afterOne : counts.afterTwo) = found;
  }
  return counts;
}

void checkAlertModel(const AlertModel& model) {
  const std::size_t actions = model.actions.size();
  if (actions == 0) return;
  requireModel(risesStrictly(model.actions) && model.followers.size() == model.contexts.size() &&
                   model.lowDurations.size() == actions && model.highDurations.size() == actions &&
                   model.longDurations.size() == actions && model.silences.size() == 2 * actions &&
                   model.endShares.size() == 2 * actions,
               "its alerts do not fit its actions");
  bool isSound = Range::between(0, 1).contains(model.lastingShare);
  for (const std::vector<int>& followers : model.followers) {
    double total = 0;
    for (const int number : followers) total += number >= 0 ? number : kInfinity;
    isSound = isSound && followers.size() % 2 == 0 && total < 1e9;
  }
  const auto checkTail = [&](const UpperTail& tail) {
    for (const double value : tail.values) isSound = isSound && Range::above(0).contains(value) && tail.count > 0;
    isSound = isSound && tail.count >= 0 && tail.count < 1e9;
  };
  std::ranges::for_each(model.silences, checkTail);
  for (const UpperTail* tail : {&model.allSilences, &model.startScores, &model.durationScores, &model.silenceScores}) {
    checkTail(*tail);
  }
  requireModel(isSound, "a count or a length of time in its alerts is impossible");
}

}  // namespace tempolearn::rules
