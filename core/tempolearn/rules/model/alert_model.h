// What was usual in training, and how far from it ordinary data strayed. Alerts are judged against this.
#pragma once

#include <string>
#include <vector>

#include "tempolearn/common/options.h"

namespace tempolearn::rules {

/// A sample of positive numbers, kept in most detail at its large end.
struct UpperTail {
  int count = 0;
  /// The largest, the second largest, and so on at the ranks of tailRank(). The last is the smallest.
  std::vector<double> values;
  TEMPOLEARN_FIELDS(count, values)

  /// The value that this many of the sample reach. Short of one it goes on growing, as a Pareto tail does. An empty
  /// sample gives infinity.
  double atRank(double rank) const;
  /// The value that a new member is expected to pass with this probability.
  double passedBy(double share) const { return atRank(share * (count + 1)); }
  /// The inverse of that, and 0 for an empty sample.
  double sharePassing(double value) const;
};

/// 1, 2, 3, 4, 6, 8, 12, 16, 24...
double tailRank(int index);

/// How often an action was among the next starts in some context, out of all the times that any start followed it.
struct Succession {
  int count = 0, total = 0;
};

/// A start, with the two before it. Actions are indices, with -1 for an unknown one and their number for the beginning
/// of a recording.
struct Trigram {
  int earlier = 0, previous = 0, action = 0;
};

/// What counts alone say about a start.
struct StartCounts {
  /// After the previous start, and after the previous two. The total is 0 for a context that was not kept.
  Succession afterOne, afterTwo;
  /// From the longest context, smoothed towards the shorter ones.
  double probability = 0;
  /// How often the action starts, as a multiple of the mean action.
  double commonness = 1;
};

/// The kind of a start or an end, as an index. It is negative for an action that is not known, given as -1.
constexpr int changeKind(int action, bool isStart) {
  return 2 * action + static_cast<int>(isStart);
}

struct AlertModel {
  /// Sorted. Empty in a model of format 1, which cannot raise alerts.
  std::vector<std::string> actions;
  /// In rising order: contextOf() for no starts, one or two. For each, an action that followed it and how often, then
  /// the next such action, and so on. Under surplus() are the followers beyond the first of each moment.
  std::vector<double> contexts;
  std::vector<std::vector<int>> followers;
  /// For each action: the middle 80% of its durations, and a long duration that a few stuck sensors do not move. That
  /// one is 0 for an action that does not last, or is too rare to judge.
  std::vector<double> lowDurations, highDurations, longDurations;
  /// The share of intervals whose durations are judged.
  double lastingShare = 0;
  /// For each changeKind(): the silences that followed it, and the share of times that its recording ended there.
  std::vector<UpperTail> silences;
  std::vector<double> endShares;
  UpperTail allSilences;
  /// The scores of ordinary data, each from a model that had not seen it. For a start it is its startScore(), for
  /// a duration its multiple of the long duration, and for a silence 1 over the probability of one so long in its
  /// place.
  UpperTail startScores, durationScores, silenceScores;
  /// The latest time in training, which shows the unit of time.
  double trainingTime = kMissing;
  TEMPOLEARN_FIELDS(actions, contexts, followers, lowDurations, highDurations, longDurations, lastingShare, silences,
                    endShares, allSilences, startScores, durationScores, silenceScores, trainingTime)

  int surplus() const { return static_cast<int>(actions.size()); }
  /// How many times anything followed a context, given its `followers`.
  int timesFollowed(const std::vector<int>& counts) const;
  /// Those after this changeKind(), or after anything if training had none.
  const UpperTail& silencesAfter(int kind) const {
    return kind >= 0 && silences[kind].count > 0 ? silences[kind] : allSilences;
  }
  /// A number for the latest `length` actions before a start, or -1 if one of them is unknown.
  double contextOf(const Trigram& start, int length) const;
  /// `leftOut` is 1 to leave this very start out of the counts, where it is part of training.
  StartCounts countsOf(const Trigram& start, int leftOut = 0) const;
};

/// Throws unless the model is safe to use.
void checkAlertModel(const AlertModel& model);

}  // namespace tempolearn::rules
