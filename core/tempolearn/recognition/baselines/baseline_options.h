#pragma once

#include <optional>

#include "tempolearn/common/options.h"

namespace tempolearn {

struct BaselineOptions {
  int neighbors = 7;
  std::optional<double> cost;
  int states = 8;

  OptionTable table() {
    return {
        {"neighbors", &neighbors, "How many neighbours vote, for knn.", Range::atLeast(1)},
        {"cost", &cost, "The price of a margin violation, for svm. Unset, validation on the training data picks it.",
         Range::above(0)},
        {"states", &states, "Hidden states for each class, for hmm.", Range::between(1, 100)}};
  }
};

}  // namespace tempolearn
