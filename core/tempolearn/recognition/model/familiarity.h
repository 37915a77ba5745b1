// Whether a recording is like those of training. A classifier only ranks its classes, so it cannot tell. The test is on
// a recording's profile: how often each action occurs, and how much of each quarter it fills. The profile has to be
// about as near to the mean of its class as training's were, by a Mahalanobis distance with a diagonal covariance.
#pragma once

#include <span>
#include <vector>

#include "tempolearn/data/dataset.h"
#include "tempolearn/numerics/matrix.h"
#include "tempolearn/patterns/view.h"

namespace tempolearn {

inline constexpr int kProfileParts = 4;

/// Cutting and smoothing can make noise look like a signal. So the intervals of signals carry, under this name, how
/// rough their samples were.
inline constexpr const char* kRoughness = "roughness of the samples";

/// NaN if the recording does not say.
double roughnessOf(const Dataset& dataset, int recording);

/// Recordings × (1 + kProfileParts) × slots: each slot's count, and then its share of each part, all as square roots,
/// which evens out their variance. Each action adds to its slot, or to none if that is -1. Only what lies within a
/// recording's span counts.
Matrix profilesOf(const IntervalTable& table, std::span<const int> slotOf, int slots, std::span<const TimeSpan> spans);

/// The profiles of whole recordings, or of their beginnings up to some point.
struct ProfileStage {
  /// A row for each class.
  Matrix means;
  /// For each column.
  std::vector<double> weights;
  /// For each class, the greatest distance that is like training.
  std::vector<double> limits;
  /// From 0 to 1: how far the classifier's probabilities hold for such recordings. It is 1 if it learnt from them.
  double trust = 1;
  TEMPOLEARN_FIELDS(means, weights, limits, trust)

  /// The mean of two weighted Euclidean distances: that of the counts, and that of the shares.
  double distance(std::span<const double> profile, int label) const;
};

struct Resemblance {
  bool isFamiliar = false;
  /// The weight of the classifier's probabilities, against the classes' shares.
  double trust = 0;
  /// The stage that it is like, or -1.
  int stage = -1;
};

struct Familiarity {
  /// For each of the model's actions. The rarest share a slot.
  std::vector<int> slotOf;
  /// Whole recordings come first.
  std::vector<ProfileStage> stages;
  /// Whether training had recordings in which nothing happens.
  bool knowsEmpty = false;
  /// For each class of signals, the greatest roughness of a whole recording that is like training. Otherwise empty.
  std::vector<double> roughest;
  /// For each class, the least length of a whole recording that is like training.
  std::vector<double> shortest;
  TEMPOLEARN_FIELDS(slotOf, stages, knowsEmpty, roughest, shortest)

  /// Throws invalidModel unless every size and number is sound.
  void check(int actions, int classes) const;
  /// Of recordings whose actions are numbered as the model's.
  Matrix profiles(const Dataset& dataset) const;
  /// Of one of the dataset's recordings. `label` is the classifier's answer.
  Resemblance resemblance(const Dataset& dataset, int recording, std::span<const double> profile, int label) const;
};

/// An unfamiliar recording is never trusted more than this.
inline constexpr double kMostTrustInUnfamiliar = 0.9;

}  // namespace tempolearn
