// One hidden Markov model for each class (Rabiner, 1989). It reads a recording as the sequence of
// its intervals' starts and ends, which keeps what overlaps what.
//
// Saved matrices: the log shares of the classes; then for each class the initial probabilities (1 × states), the
// transitions (states × states) and the emissions (symbols × states).
#pragma once

#include "tempolearn/recognition/model/chain.h"
#include "tempolearn/recognition/model/classifier.h"

namespace tempolearn::baselines {

struct Hmm {
  Chain chain;
  /// Symbols × states.
  Matrix emission;
};

/// 2 × action for a start and 2 × action + 1 for an end, in order of time. At one time, ends come before starts and
/// instants end last.
std::vector<int> eventSymbols(const Dataset& recordings, int recording);

ClassifierPointer makeHmms(Matrix logShares, std::vector<Hmm> models);
ClassifierPointer loadHmm(SavedClassifier saved, const ClassifierShape& shape);

}  // namespace tempolearn::baselines
