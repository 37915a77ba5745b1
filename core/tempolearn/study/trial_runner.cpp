#include "tempolearn/study/trial_runner.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "tempolearn/common/order.h"
#include "tempolearn/common/random.h"
#include "tempolearn/data/action_errors.h"
#include "tempolearn/recognition/model/recordings.h"
#include "tempolearn/recognition/training/classifier_fitting.h"

namespace tempolearn {
namespace {

/// Test recordings are scored this many at a time, which bounds the length of a step.
constexpr int kTestsInStep = 32;

/// The paper's penalties suit supports of about this size, and would flatten the weights of much smaller ones.
constexpr double kUsualSupport = 0.05;

ClassifierSettings settingsFor(const Trial& trial, const StudyOptions& options) {
  ClassifierSettings settings{trial.model, options.multiTask, options.baseline, options.seed};
  if (trial.variation == TrialVariation::gamma) settings.multiTask.gamma = trial.value;
  if (trial.variation == TrialVariation::lambda) settings.multiTask.lambda = trial.value;
  if (trial.variation == TrialVariation::theta) settings.multiTask.theta = trial.value;
  return settings;
}

ActionErrors errorsOf(const Trial& trial) {
  const auto rate = [&](TrialVariation kind) { return trial.variation == kind ? trial.value : 0; };
  return {rate(TrialVariation::dropped), rate(TrialVariation::mislabelled), rate(TrialVariation::shifted)};
}

/// The bag of actions: how often each action occurs in each recording.
SparseMatrix actionCounts(const Dataset& data) {
  SparseMatrix counts{static_cast<int>(data.actions.size())};
  for (int recording = 0; recording < data.recordingCount(); ++recording) {
    const std::vector<double> actions(data.action.begin() + data.offsets[recording],
                                      data.action.begin() + data.offsets[recording + 1]);
    int previous = -1;
    for (const int at : ascendingOrder(actions)) {
      const int action = static_cast<int>(actions[at]);
      if (std::exchange(previous, action) != action) counts.add(action, 0);
      ++counts.values.back();
    }
    counts.endRow();
  }
  return counts;
}

/// The test recordings as the models of this input read them, a few at a time.
Job<std::vector<ClassifierInput>> testExamples(const Dataset& test, int input, const FeatureExtractor& extractor,
                                               double scale) {
  ClassifierInput all{withActions(test, extractor.space().actions)};
  all.features = input == kBagOfActions ? actionCounts(all.recordings) : co_await extractor.extract(test);
  for (double& value : all.features.values) value *= scale;
  std::vector<ClassifierInput> parts;
  for (int first = 0; first < test.recordingCount(); first += kTestsInStep) {
    std::vector<int> members(std::min(kTestsInStep, test.recordingCount() - first));
    std::iota(members.begin(), members.end(), first);
    parts.push_back(selectRows(all, members));
  }
  co_return parts;
}

}  // namespace

double scaleUp(SparseMatrix& features, const StudyOptions& options) {
  const double total = std::accumulate(features.values.begin(), features.values.end(), 0.0);
  if (options.preset == Preset::paper || total == 0) return 1;
  const double scale = std::max(1.0, kUsualSupport * static_cast<double>(features.values.size()) / total);
  for (double& value : features.values) value *= scale;
  return scale;
}

Job<std::vector<int>> runTrials(const Batch& batch, TrainingSet training, const Dataset& test,
                                const StudyOptions& options, int fold) {
  ClassifierInput& examples = training.examples;
  // A fold may hold all the recordings of a label.
  std::vector<int> labelOf;
  labelOf.reserve(test.labels.size());
  for (const std::string& name : examples.recordings.labels) {
    labelOf.push_back(std::ranges::lower_bound(test.labels, name) - test.labels.begin());
  }
  if (labelOf.size() == 1) co_return std::vector<int>(batch.size() * test.recordingCount(), labelOf[0]);

  const int input = batch[0].input;
  if (input == kBagOfActions) examples.features = actionCounts(examples.recordings);
  const double scale = scaleUp(examples.features, options);
  const FeatureExtractor extractor(std::move(training.space));
  const int errorSeed = Random(options.seed, fold).below(1 << 30);
  MultiTaskSolver solver(examples.features, oneHotLabels(examples.recordings));

  std::vector<int> predicted;
  ClassifierPointer classifier;
  std::vector<ClassifierInput> parts;
  for (int at = 0; at < batch.size(); ++at) {
    const Trial& trial = batch[at];
    const double from = static_cast<double>(at) / batch.size();
    const double to = (at + 1.0) / batch.size();
    const ClassifierSettings settings = settingsFor(trial, options);
    if (!isMultiTaskModel(trial.model) && trial.model != ModelName::lasso) {
      classifier = co_await fitClassifier(examples, settings).within(from, to);
    } else if (at == 0 || !trial.hasErrors()) {
      MultiTaskFit fit = co_await solver.solve(penaltiesOf(settings)).within(from, to);
      classifier = std::make_shared<LinearClassifier>(std::move(fit.weights));
    }
    if (trial.hasErrors()) {
      const Dataset faulty = withActionErrors(test, errorsOf(trial), errorSeed);
      parts = co_await testExamples(faulty, input, extractor, scale).within(to, to);
    } else if (at == 0) {
      parts = co_await testExamples(test, input, extractor, scale).within(to, to);
    }
    for (const ClassifierInput& part : parts) {
      const Matrix scores = classifier->scores(part);
      for (int row = 0; row < scores.rows; ++row) predicted.push_back(labelOf[bestOf(scores.row(row))]);
      co_yield Progress{"testing", to};
    }
  }
  co_return predicted;
}

}  // namespace tempolearn
