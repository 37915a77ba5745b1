// Days in a home with switches on its doors and appliances: an uncut stream, and the times of the activities behind it.
#pragma once

#include "tempolearn/common/options.h"
#include "tempolearn/data/dataset.h"

namespace tempolearn {

struct HomeOptions {
  int seed = 1;
  int days = 14;
  double noise = 0;

  OptionTable table() {
    return {seedOption(seed),
            {"days", &days, "How many days are recorded.", Range::between(1, 5e4)},
            {"noise", &noise, "Share of sensor events that are lost.", Range::between(0, 1)}};
  }
};

struct HomeSimulation {
  Dataset sensors;
  /// Each activity is an action. They do not overlap, and leave time unlabelled between them.
  Dataset activities;
  TEMPOLEARN_FIELDS(sensors, activities)
};

HomeSimulation simulateHome(const HomeOptions& options);

}  // namespace tempolearn
