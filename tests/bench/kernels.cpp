// Times the hot kernels on simulated data, whichever way the core was built. Each line of output is a JSON object.
#include <algorithm>
#include <cstdio>
#include <ctime>
#include <exception>
#include <functional>
#include <numeric>

#include "tempolearn/common/random.h"
#include "tempolearn/numerics/gram.h"
#include "tempolearn/patterns/features.h"
#include "tempolearn/patterns/miner.h"
#include "tempolearn/recognition/training/classifier_fitting.h"
#include "tempolearn/recognition/training/multitask/multi_task.h"
#include "tempolearn/rules/model/predictor.h"
#include "tempolearn/rules/training/learner.h"
#include "tempolearn/sensing/motion.h"
#include "tempolearn/simulation/cards.h"
#include "tempolearn/simulation/kitchen.h"

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#endif

namespace tempolearn {
namespace {

double cpuSeconds() {
#ifdef __EMSCRIPTEN__
  // Its clock() is the wall clock.
  return emscripten_run_script_int("process.cpuUsage().user + process.cpuUsage().system") / 1e6;
#else
  return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
#endif
}

/// Prints the best of three runs, since a WebAssembly engine optimises during the first. The work returns a number
/// that sums up its result, so that builds can be compared.
void measure(const char* kernel, const std::function<double()>& work) {
  double seconds = kInfinity, result = 0;
  for (int run = 0; run < 3; ++run) {
    const double began = cpuSeconds();
    result = work();
    seconds = std::min(seconds, cpuSeconds() - began);
  }
  std::printf("{\"kernel\": \"%s\", \"seconds\": %g, \"result\": %.17g}\n", kernel, seconds, result);
}

double sumOf(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

void measureRecognition() {
  const Dataset kitchen = simulateKitchen({.people = 8, .runs = 10, .noise = 0.1});
  MiningOptions mining;
  mining.windowFactor = 20;
  mining.minRecordings = 10;
  mining.minSupport = 0.01;
  mining.maxSize = 4;
  measure("mining", [&] { return sumOf(minePatterns(kitchen, mining).result().meanSupport); });

  mining.maxSize = 3;
  FeatureSpace space = minePatterns(kitchen, mining).result().space;
  space.setViews({mining.view(), {0.3, WindowUnit::recordingLength, Visibility::deciding}});
  SparseMatrix features;
  measure("feature extraction", [&] {
    features = extractFeatures(space, kitchen).result();
    return sumOf(features.values);
  });

  const SparseMatrix columns = transposed(features);
  measure("Gram matrix", [&] { return sumOf(sumOuterProducts(columns).result().values); });

  MultiTaskSolver solver(features, oneHotLabels(kitchen));
  measure("aMTL solve", [&] {
    solver.forgetSolution();
    return solver.solve({}).result().summary.objective;
  });
}

rules::CoreRuleModel learnRules(const Dataset& stream, const rules::RuleOptions& options) {
  rules::RuleLearner learner(stream, options);
  std::vector<rules::RuleFindings> findings(learner.unitCount());
  for (int unit = 0; unit < findings.size(); ++unit) findings[unit] = learner.runUnit(unit).result();
  return learner.finish(findings).result();
}

void measureRules() {
  const Dataset training = buildDataset(simulateCards(CardGame::uno, {.rounds = 200, .noise = 0.1}));
  const Dataset test = buildDataset(simulateCards(CardGame::uno, {.seed = 2, .rounds = 50000}));
  rules::CoreRuleModel model;
  const auto lossOn = [&](const Dataset& stream) {
    return rules::RulePredictor(model).evaluate(stream, {}).result().scores.logLoss;
  };
  measure("rule evolution", [&] {
    model = learnRules(training, {.target = {"speech"}});
    return lossOn(training);
  });
  measure("rule matching", [&] { return lossOn(test); });
}

void measureMotion() {
  const MotionSetup setup{640, 480, {{"middle", {{0.2, 0.2}, {0.8, 0.2}, {0.8, 0.8}, {0.2, 0.8}}}}};
  Random random(1);
  std::vector<std::vector<std::uint8_t>> frames(8, std::vector<std::uint8_t>(4 * setup.width * setup.height));
  for (std::vector<std::uint8_t>& frame : frames) {
    for (std::uint8_t& byte : frame) byte = random.below(256);
  }
  measure("motion sensor", [&] {
    MotionSensor sensor(setup, {});
    double moved = 0;
    for (int at = 0; at < 500; ++at) moved += sensor.push(frames[at % frames.size()], {})[0].moved;
    return moved;
  });
}

}  // namespace
}  // namespace tempolearn

int main() try {
  tempolearn::measureRecognition();
  tempolearn::measureRules();
  tempolearn::measureMotion();
} catch (const std::exception& error) {
  std::puts(error.what());
  return 1;
}
