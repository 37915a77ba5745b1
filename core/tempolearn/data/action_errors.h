#pragma once

#include "tempolearn/data/dataset.h"

namespace tempolearn {

/// The mistakes of an action detector. Each is the chance that it happens to an interval.
struct ActionErrors {
  double dropped = 0;
  /// The interval gets another of the actions that occur in the data.
  double mislabelled = 0;
  /// The interval moves either way by up to its recording's mean interval length, or mean gap if all are instants.
  double shifted = 0;
};

/// A copy with errors, with the same recordings in the same order and the same lists of names. Under one seed, the
/// intervals that suffer at a low rate also suffer at a higher one.
Dataset withActionErrors(const Dataset& dataset, const ActionErrors& errors, int seed);

}  // namespace tempolearn
