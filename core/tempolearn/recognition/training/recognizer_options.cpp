#include "tempolearn/recognition/training/recognizer_options.h"

#include <algorithm>
#include <string_view>

namespace tempolearn {
namespace {

/// Gives an option of another struct's table a member and help of its own. The range stays.
void takeOver(OptionTable& table, const Option& replacement) {
  for (Option& option : table) {
    if (std::string_view(option.name) != replacement.name) continue;
    option.member = replacement.member;
    option.help = replacement.help;
  }
}

}  // namespace

OptionTable Penalties::table() {
  OptionTable table = MultiTaskOptions().table();
  table.resize(3);
  takeOver(table, {"lambda", &lambda, "How strongly related activities are drawn together. Unset, tuning chooses."});
  takeOver(table, {"gamma", &gamma, "How strongly all weights are shrunk. Unset, tuning chooses."});
  takeOver(table, {"theta", &theta, "How strongly whole features are dropped. Unset, tuning chooses."});
  return table;
}

MultiTaskOptions Penalties::over(MultiTaskOptions others) const {
  return {lambda.value_or(others.lambda), gamma.value_or(others.gamma), theta.value_or(others.theta), others.solving};
}

OptionTable SignalChoices::table() {
  return {
      {"levels", &levels, "For signals: how many levels to cut each into. Unset, tuning chooses.",
       Range::between(1, 100)},
      {"trends", &trends, "For signals: whether to add falling, steady and rising. Unset, tuning chooses."},
      {"smoothing", &smoothing, "For signals: the span of time to average each value over. Unset, tuning chooses.",
       Range::atLeast(0)},
      {"standardize", &standardize,
       "For signals: centre and scale each recording by itself, so that position and size play no part. Unset, tuning "
       "chooses."},
      {"magnitudes", &magnitudes, "For signals: add the length of a vector of axes, written as accX+accY+accZ."},
  };
}

RecognizerOptions RecognizerOptions::paper() {
  const MultiTaskOptions fit;
  RecognizerOptions options{.preset = Preset::paper, .tune = false};
  options.maxSize = options.mining.maxSize;
  options.windowFactor = options.mining.windowFactor;
  options.mining.minSupport = Thresholds().minSupport;
  options.penalties = {fit.lambda, fit.gamma, fit.theta};
  options.solving = fit.solving;
  return options;
}

OptionTable RecognizerOptions::table() {
  OptionTable patterns = mining.table();
  takeOver(patterns, {"maxSize", &maxSize, "The most actions in one pattern. Unset, tuning chooses."});
  takeOver(patterns, {"windowFactor", &windowFactor,
                      "Each recording's window, as a multiple of its mean interval length. If neither this nor window "
                      "is set, tuning chooses among several."});
  return OptionTable{
             presetOption(preset),
             {"model", choice(model), "aMTL, or one of the baselines that the paper compares it with."},
             {"tune", &tune,
              "For amtl, mtl and gl: choose windows, pattern size, scaling and penalties by validation within the "
              "training data. Otherwise, and for other models, whatever is unset is as in the paper."},
             {"actionErrors", &actionErrors,
              "The share of intervals that a detector is expected to drop, mislabel or shift. Training adds copies of "
              "the recordings with such errors, and learns to tolerate them.",
              Range::between(0, 1)},
             {"partial", &partial, "Also learn from the beginnings of the recordings, to recognise unfinished ones."},
             {"keptPatterns", &keptPatterns,
              "The most patterns that a tuned model keeps. Unset, the fewest that validate as well as all, up to 1000.",
              Range::atLeast(1)},
             seedOption(seed),
         } +
         signals.table() + patterns + penalties.table() + solving.table() + baseline.table();
}

}  // namespace tempolearn
