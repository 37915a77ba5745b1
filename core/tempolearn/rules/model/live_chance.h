// How long it still is until the next target starts, and the probability that a given action starts within some time.
//
// The rules say when the next target starts and what it is. If that is not the action asked about, the model below
// says how soon that action followed it in training.
#pragma once

#include <span>
#include <vector>

#include "tempolearn/rules/model/alert_model.h"
#include "tempolearn/rules/model/wait.h"

namespace tempolearn::rules {

/// The probabilities at which the times of a follow-up are stored.
inline constexpr std::array kFollowUpLevels = {0.0, 0.04, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.96, 1.0};

/// Actions are numbered as in the AlertModel.
struct ChanceModel {
  /// For each changeKind(), the share of times that no target started after it in its recording.
  std::vector<double> lastShares;
  /// The rules say what starts if nothing else happens first. For each changeKind(), this covers the other times: an
  /// action, the share of times that it was the next target and something else came first, the next action, and so on.
  std::vector<std::vector<double>> indirectShares;
  /// The commonest targets, in rising order.
  std::vector<int> common;
  /// A follow-up is the share of times that an action started later in the recording, and then the times until it did,
  /// at kFollowUpLevels. It is empty if it never did. There is one for each action, after any start, and then one for
  /// each pair of common actions, by the earlier and then the later.
  std::vector<std::vector<double>> followUps;
  TEMPOLEARN_FIELDS(lastShares, indirectShares, common, followUps)

  /// The probability that the action starts within this time of a start of `earlier`, which may be -1 for any action.
  double followsWithin(int earlier, int action, double span) const;
};

/// Throws unless the model is safe to use.
void checkChanceModel(const ChanceModel& model, std::size_t actions);

/// What is left of a wait, after part of it has passed in silence.
class RemainingWait {
 public:
  /// `silences` are those that followed the same kind of start or end in training. It keeps a reference to them.
  RemainingWait(const Wait& wait, double elapsed, const UpperTail& silences);

  /// The probability that the wait had of lasting as long as it has.
  double reached() const { return reached_; }
  double quantile(double probability) const;
  /// The probability that it ends within this further time.
  double endsWithin(double span) const { return 1 - survival(elapsed_ + span) / reached_; }

 private:
  double survival(double span) const;

  Wait wait_;
  const UpperTail& silences_;
  double elapsed_, scale_, shareOfSilences_, reached_;
};

/// `next` has each action's probability, by the rules, of being the next to start. `kind` is the changeKind() of the
/// latest start or end.
double chanceOf(const ChanceModel& model, int action, double within, const RemainingWait& wait,
                std::vector<double> next, int kind);

}  // namespace tempolearn::rules
