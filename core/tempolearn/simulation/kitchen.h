// A kitchen shaped like the data of Liu et al. (2015, section 5.1): 4 postures and 13 actions for each hand, on three
// parallel tracks. In each run a person relaxes twice and does four other activities once.
//
// Early morning and cleanup have the same actions in another order, which pairs of intervals reveal. Coffee time and
// sandwich time have nearly the same pairs too, combined differently, which takes patterns of three.
#pragma once

#include "tempolearn/common/options.h"
#include "tempolearn/data/dataset.h"

namespace tempolearn {

struct KitchenOptions {
  int seed = 1;
  int people = 4;
  int runs = 5;
  double noise = 0;

  OptionTable table() {
    return {seedOption(seed),
            {"people", &people, "How many people, each with a pace and habits of their own.", Range::between(1, 200)},
            {"runs", &runs, "Runs for each person; a run is six recordings.", Range::between(1, 100)},
            {"noise", &noise, "Share of actions that are dropped, mislabelled or shifted.", Range::between(0, 1)}};
  }
};

Dataset simulateKitchen(const KitchenOptions& options);

}  // namespace tempolearn
