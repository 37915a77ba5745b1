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

Succession AlertModel::succession(int previous, int action, int leftOut) const {
  Succession found;
  if (previous >= 0) {
    const ActionProfile& before = profiles[previous];
    const int place = indexIn(before.followers, action);
    found = {(place < 0 ? 0 : before.followerCounts[place]) - leftOut, -leftOut};
    for (const int count : before.followerCounts) found.total += count;
  }
  const double share = 1.0 * profiles[action].count / profiles.back().count;
  found.probability = (found.count + share) / (found.total + 1);
  return found;
}

void checkAlertModel(const AlertModel& model) {
  const std::size_t actions = model.actions.size();
  if (actions == 0) return;
  requireModel(risesStrictly(model.actions) && model.profiles.size() == actions + 1 &&
                   model.silences.size() == 2 * actions && model.endShares.size() == 2 * actions,
               "its alerts do not fit its actions");
  bool isSound = true;
  for (const ActionProfile& profile : model.profiles) {
    double total = 0;
    for (const int count : profile.followerCounts) total += count > 0 ? count : kInfinity;
    isSound = isSound && profile.followers.size() == profile.followerCounts.size() && profile.count > 0 && total < 1e9;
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
