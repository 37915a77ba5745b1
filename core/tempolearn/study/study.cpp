#include "tempolearn/study/study.h"

#include <algorithm>
#include <utility>

#include "tempolearn/common/error.h"
#include "tempolearn/common/lists.h"
#include "tempolearn/recognition/baselines/crf_training.h"

namespace tempolearn {
namespace {

/// kNN compares every pair of recordings, and a study makes some 700 fits.
constexpr int kMostStudyRecordings = 20000;

Dataset labelledRecordings(const Dataset& dataset) {
  std::vector<int> labelled;
  for (int at = 0; at < dataset.recordingCount(); ++at) {
    if (dataset.label[at] >= 0) labelled.push_back(at);
  }
  if (labelled.size() > kMostStudyRecordings) {
    fail(ErrorCode::tooLarge, "There are ", labelled.size(), " labelled recordings, and a study takes at most ",
         kMostStudyRecordings, ". Study a sample of them, or evaluate one model at a time.");
  }
  return selectRecordings(dataset, labelled);
}

/// The options with which `train` would get the same training set.
RecognizerOptions trainingOptions(const StudyOptions& study, int input, bool tolerant) {
  RecognizerOptions options = RecognizerOptions::paper();
  options.mining = study.mining;
  // The paper's minSupport would leave out every action that is brief beside its recording.
  options.mining.keepsRare = true;
  options.windowFactor = study.mining.windowFactor;
  options.seed = study.seed;
  if (tolerant) options.actionErrors = kToleratedErrors;
  // A sequence model has nothing mined for it, which suits the bag of actions too.
  if (input <= kBagOfActions) options.model = ModelName::hmm;
  options.maxSize = std::max(input, 1);
  return options;
}

}  // namespace

StudyPlan::StudyPlan(const Dataset& dataset, StudyOptions options)
    : dataset_(labelledRecordings(dataset)), options_(std::move(options)) {
  validate(options_);
  for (int input = kSequences; input <= options_.mining.maxSize; ++input) {
    sets_.emplace_back(dataset_, trainingOptions(options_, input, false));
  }
  sets_.emplace_back(dataset_, trainingOptions(options_, options_.referenceSize(), true));
  baselines::requireCrfClasses(dataset_.labels.size());
  folds_ =
      makeFolds(dataset_.label, options_.grouped ? dataset_.group : std::vector<int>(), options_.folds, options_.seed);
  batches_ = planBatches(options_);
}

Job<StudyUnit> StudyPlan::runUnit(int index) {
  if (index == unitCount() - 1) return relateLabels();
  return runBatch(batches_[index % batches_.size()], index / batches_.size());
}

TrainingSets& StudyPlan::setsFor(const Trial& trial) {
  return trial.tolerant ? sets_.back() : sets_[trial.input - kSequences];
}

Job<StudyUnit> StudyPlan::runBatch(const Batch& batch, int fold) {
  TrainingSet training = co_await setsFor(batch[0]).of(folds_.training(fold)).within(0, 0.2);
  const FeatureSpace& space = training.space;
  const int input = batch[0].input;
  const int featureCount = input == kBagOfActions ? space.actions.size() : space.featureCount();
  if (input > kBagOfActions && featureCount == 0) {
    fail(ErrorCode::invalidOption, "No pattern is frequent at minSupport ", training.summary.thresholds->minSupport,
         " and minRecordings ", training.summary.thresholds->minRecordings,
         ", so there is nothing to compare. Leave options preset, minSupport and minRecordings unset, or lower them.");
  }
  StudyUnit unit{{input, featureCount, training.summary.thresholds}};
  const Dataset test = selectRecordings(dataset_, folds_.test(fold));
  unit.predicted = co_await runTrials(batch, std::move(training), test, options_, fold).within(0.2, 1);
  co_return unit;
}

Job<StudyUnit> StudyPlan::relateLabels() {
  std::vector<int> all = indicesBelow(dataset_.recordingCount());
  TrainingSet set = co_await setsFor({.input = options_.referenceSize()}).of(std::move(all)).within(0, 0.2);
  scaleUp(set.examples.features, options_);
  MultiTaskSolver solver(std::move(set.examples.features), oneHotLabels(dataset_));
  const MultiTaskFit fit = co_await solver.solve(options_.multiTask).within(0.2, 1);
  co_return StudyUnit{.relatedness = relatednessOf(fit.omega)};
}

Job<StudyResult> study(const Dataset& dataset, StudyOptions options) {
  StudyPlan plan(dataset, std::move(options));
  const double count = plan.unitCount();
  std::vector<StudyUnit> units(plan.unitCount());
  for (int at = 0; at < count; ++at) units[at] = co_await plan.runUnit(at).within(at / count, (at + 1) / count);
  co_return plan.merge(units);
}

StudyResult StudyPlan::merge(const std::vector<StudyUnit>& units) const {
  StudyResult result{.options = options_,
                     .recordings = dataset_.recordingCount(),
                     .intervals = dataset_.intervalCount(),
                     .actions = static_cast<int>(dataset_.actions.size()),
                     .folds = folds_.count,
                     .grouped = folds_.grouped,
                     .referenceSize = options_.referenceSize(),
                     .toleratedErrors = kToleratedErrors,
                     .relatedness = units.back().relatedness};
  std::vector<TrialPredictions> trials;
  for (int batch = 0; batch < batches_.size(); ++batch) {
    const int first = trials.size();
    for (const Trial& trial : batches_[batch]) trials.push_back({trial, std::vector<int>(dataset_.recordingCount())});
    for (int fold = 0; fold < folds_.count; ++fold) {
      const StudyUnit& unit = units[fold * batches_.size() + batch];
      const std::vector<int> test = folds_.test(fold);
      for (int at = 0; at < unit.predicted.size(); ++at) {
        trials[first + at / test.size()].predicted[test[at % test.size()]] = unit.predicted[at];
      }
      const Trial& trial = batches_[batch][0];
      if (trial.variation == TrialVariation::none && trial.input != kSequences) result.inputs.push_back(unit.features);
    }
  }
  result.summary = summarizeTrials(trials, dataset_, folds_, options_);
  return result;
}

}  // namespace tempolearn
