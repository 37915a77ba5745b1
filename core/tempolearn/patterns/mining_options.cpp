#include "tempolearn/patterns/mining_options.h"

#include "tempolearn/patterns/pattern.h"

namespace tempolearn {

OptionTable WindowOptions::table() {
  return {
      {"window", &window,
       "One window width for all recordings, in the data's unit of time (seconds for dates). It is the largest gap "
       "that a pattern can span. Unset, windowFactor decides.",
       Range::above(0).orInfinity()},
      {"windowFactor", &windowFactor, "Each recording's window, as a multiple of its mean interval length.",
       Range::above(0)},
      {"tolerance", &tolerance, "Starts and ends that are at most this far apart count as the same time.",
       Range::atLeast(0)},
  };
}

OptionTable MiningOptions::table() {
  return WindowOptions::table() +
         OptionTable{
             {"maxSize", &maxSize, "The most actions in one pattern.", Range::between(1, kLargestPattern)},
             {"minSupport", &minSupport,
              "The share of a recording for which a pattern must be visible. Unset, it is 0.01 (0 in tests of "
              "significance), raised if maxPatterns needs that.",
              Range::between(0, 1)},
             {"minRecordings", &minRecordings,
              "In how many recordings a pattern must reach minSupport. Unset, it is 1, raised if maxPatterns needs "
              "that.",
              Range::atLeast(1)},
             {"maxPatterns", &maxPatterns,
              "The pattern budget: unset thresholds rise until no more patterns than this are frequent.",
              Range::atLeast(1)},
             {"withActions", &withActions,
              "Keep only patterns that hold all of these actions. A tier or subject stands for any of its actions."},
             {"withoutActions", &withoutActions, "Keep only patterns that hold none of these actions."},
             {"repeats", &repeats, "Whether a pattern may hold the same action more than once."},
             {"closed", &closed, "Drop a pattern if a larger one that contains it is frequent in the same recordings."},
             {"maxMemory", &maxMemory, "Mining is refused if its patterns or its instances need more megabytes.",
              Range::between(1, 1200)},
         };
}

}  // namespace tempolearn
