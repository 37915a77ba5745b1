#pragma once

#include <string>
#include <vector>

#include "tempolearn/common/options.h"
#include "tempolearn/rules/model/rule.h"

namespace tempolearn::rules {

TEMPOLEARN_ENUM(Chooser, auto_, ordered, additive, paper)

struct RuleOptions {
  Preset preset = Preset::default_;
  std::vector<std::string> target;
  std::vector<std::string> outputs;
  std::vector<std::string> ignore;
  std::vector<std::string> position = {"x", "y"};
  bool silence = false;
  bool ends = false;
  int horizon = 6;
  Chooser chooser = Chooser::auto_;
  int population = 60;
  int generations = 200;
  double patience = 5;
  int restarts = 1;
  int tournament = 3;
  int maxRules = 4000;
  int maxTests = 4;
  int window = 64;
  bool overlap = true;
  int seed = 1;

  static RuleOptions paper() {
    return {.preset = Preset::paper,
            .horizon = 5,
            .chooser = Chooser::paper,
            .population = 6000,
            .generations = 65,
            .patience = kInfinity,
            .tournament = 5,
            .maxRules = 12,
            .maxTests = 12,
            .overlap = false};
  }

  OptionTable table() {
    return {
        presetOption(preset),
        {"target", &target, "The actions to predict; all of them if none is named."},
        {"outputs", &outputs, "The targets' attributes to predict; by default all but ids, text and measurements."},
        {"ignore", &ignore, "Attributes that rules may neither test nor predict."},
        {"position", &position, "The two numeric attributes that say where an interval is, if the data has them."},
        {"silence", &silence, "Predict at every start and end, so that the model learns when nothing is due."},
        {"ends", &ends, "Make the end of a recording an outcome, for recordings that are whole cases."},
        {"horizon", &horizon, "How many of the latest intervals of its kind a variable can reach.",
         Range::between(1, kLongestHorizon)},
        {"chooser", choice(chooser),
         "How rules combine: the first that fires, weights added up, or the paper's method. 'auto' tries the first "
         "two on held-out training data."},
        {"population", &population, "Candidates in each generation.", Range::between(4, 100000)},
        {"generations", &generations, "Most generations in one search.", Range::between(1, 100000)},
        {"patience", &patience, "End a search after this many generations without progress.",
         Range::atLeast(1).orInfinity()},
        {"restarts", &restarts, "Independent populations, which workers can share.", Range::between(1, 64)},
        {"tournament", &tournament, "How many candidates compete to be a parent.", Range::between(1, 100)},
        {"maxRules", &maxRules, "Most rules in a model.", Range::between(1, 20000)},
        {"maxTests", &maxTests, "Most tests in one rule.", Range::between(1, kMostTests)},
        {"window", &window, "Points in each of the paper's moving training and test windows.", Range::between(2, 64)},
        {"overlap", &overlap,
         "If training shows one thing at a time, also learn from overlaid copies what to expect of several at once."},
        seedOption(seed),
    };
  }
};

struct RulePredictOptions {
  int top = 10;

  OptionTable table() {
    return {{"top", &top, "Most outcomes listed in each prediction. The scores always take all into account.",
             Range::between(1, 1000)}};
  }
};

}  // namespace tempolearn::rules
