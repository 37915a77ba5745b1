#include "tempolearn/rules/model/live_chance.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/common/lists.h"

namespace tempolearn::rules {
namespace {

/// A wait may outlast all that training saw. From this probability on, it has a Pareto tail: what is left of it is then
/// about as long as what has passed.
constexpr double kShareBeyondTraining = 0.01;
/// A dozen rules miss rare causes of long waits, such as going out. So a wait is at least this many times as likely to
/// last as the silences after the same event were. That counts in full only once the rules' own waits have all passed.
constexpr double kShareOfSilences = 0.5;
/// The time of the next start is averaged over this many equally likely values.
constexpr int kStartTimes = 16;

}  // namespace

double ChanceModel::followsWithin(int earlier, int action, double span) const {
  const int row = indexIn(common, earlier), column = indexIn(common, action);
  const std::size_t pairs = common.size() * common.size();
  const std::vector<double>& followUp =
      followUps[row < 0 || column < 0 ? action : followUps.size() - pairs + row * common.size() + column];
  if (followUp.empty()) return 0;
  const std::span<const double> times = std::span(followUp).subspan(1);
  std::size_t above = 0;
  while (above < times.size() && times[above] <= span) ++above;
  if (above == 0 || above == times.size()) return above == 0 ? 0 : followUp[0];
  const double low = times[above - 1], high = times[above];
  const double part = low > 0 ? std::log(span / low) / std::log(high / low) : span / high;
  return followUp[0] * std::lerp(kFollowUpLevels[above - 1], kFollowUpLevels[above], part);
}

void checkChanceModel(const ChanceModel& model, std::size_t actions) {
  bool isSound = model.lastShares.size() == 2 * actions && model.common.size() < 1000 &&
                 model.followUps.size() == actions + model.common.size() * model.common.size();
  for (const double share : model.lastShares) isSound = isSound && share >= 0 && share <= 1;
  for (const std::vector<double>& followUp : model.followUps) {
    isSound = isSound && (followUp.empty() || (followUp.size() == kFollowUpLevels.size() + 1 && followUp[0] <= 1));
    for (const double value : followUp) isSound = isSound && Range::atLeast(0).contains(value);
  }
  isSound = isSound && model.indirectShares.size() == 2 * actions;
  for (const std::vector<double>& shares : model.indirectShares) {
    for (std::size_t at = 0; at < shares.size(); at += 2) {
      isSound = isSound && at + 1 < shares.size() && shares[at] >= 0 && shares[at] < static_cast<double>(actions) &&
                Range::between(0, 1).contains(shares[at + 1]);
    }
  }
  requireModel(isSound, "its chances do not fit its actions");
}

RemainingWait::RemainingWait(const Wait& wait, double elapsed, const UpperTail& silences)
    : wait_(wait),
      silences_(silences),
      elapsed_(elapsed),
      scale_(std::max(wait.quantile(0.9), 1e-9)),
      shareOfSilences_(elapsed > 0 ? kShareOfSilences * (1 - wait.survival(elapsed)) : 0),
      reached_(survival(elapsed)) {}

double RemainingWait::survival(double span) const {
  return std::max({wait_.survival(span), shareOfSilences_ * silences_.sharePassing(span),
                   kShareBeyondTraining * scale_ / (scale_ + span)});
}

double RemainingWait::quantile(double probability) const {
  const double left = reached_ * (1 - probability);
  const bool isAmongSilences = left * (silences_.count + 1) < shareOfSilences_ * silences_.count;
  const double bySilences = isAmongSilences ? silences_.passedBy(left / shareOfSilences_) : 0;
  const double whole = std::max({wait_.quantile(1 - left), bySilences, scale_ * (kShareBeyondTraining / left - 1)});
  return std::max(whole - elapsed_, 0.0);
}

double chanceOf(const ChanceModel& model, int action, double within, const RemainingWait& wait,
                std::vector<double> next, int kind) {
  if (kind >= 0) {
    const std::vector<double>& indirect = model.indirectShares[kind];
    double direct = 1;
    for (std::size_t at = 0; at < indirect.size(); at += 2) direct -= indirect[at + 1];
    for (double& probability : next) probability *= std::max(direct, 0.0);
    for (std::size_t at = 0; at < indirect.size(); at += 2) next[static_cast<int>(indirect[at])] += indirect[at + 1];
  }
  const double anyStarts = wait.endsWithin(within);
  double followed = 0;
  for (int node = 0; node < kStartTimes; ++node) {
    const double left = std::max(within - wait.quantile(anyStarts * (node + 0.5) / kStartTimes), 0.0);
    for (int first = 0; first < next.size(); ++first) {
      if (next[first] > 0) followed += next[first] * (first == action ? 1 : model.followsWithin(first, action, left));
    }
  }
  // The longer the silence, the likelier it is that the recording is over.
  const double lastShare = kind < 0 ? 0 : model.lastShares[kind];
  const double goesOn = (1 - lastShare) * wait.reached();
  return std::clamp(goesOn / (goesOn + lastShare) * anyStarts * followed / kStartTimes, 0.0, 1.0);
}

}  // namespace tempolearn::rules
