#include "tempolearn/recognition/training/training_set.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "tempolearn/recognition/model/recordings.h"

namespace tempolearn {

TrainingSets::TrainingSets(const Dataset& dataset, RecognizerOptions options)
    : dataset_(dataset), options_(std::move(options)) {
  validate(options_);
  requireLabels(dataset);
  if (isMultiTaskModel(options_.model)) requireTasksFit(dataset.labels.size());
}

Job<TrainingSet> TrainingSets::of(std::vector<int> training) {
  TrainingSet set{.summary = {static_cast<int>(training.size())}};
  Dataset& recordings = set.examples.recordings = selectRecordings(dataset_, training);
  recordings.labels = keepUsedNames(recordings.labels, recordings.label);
  recordings.actions = keepUsedNames(recordings.actions, recordings.action);
  const bool hasCopies = options_.actionErrors > 0;
  if (hasCopies) recordings = withFaultyCopies(recordings, options_.actionErrors, options_.seed);
  if (isSequenceModel(options_.model)) {
    set.space.actions = recordings.actions;
    set.examples.features.offsets.resize(recordings.recordingCount() + 1);
    co_return set;
  }

  FeaturePlan plan = planFeatures(recordings, options_);
  if (hasCopies) {
    training.resize(recordings.recordingCount());
    std::iota(training.begin(), training.end(), 0);
  }
  if (!miner_ || !plan.isSameAs(plan_)) miner_.emplace(hasCopies ? recordings : dataset_, plan.mining, plan.views);
  plan_ = std::move(plan);
  FoldFeatures fold = co_await miner_->fold(training);
  if (hasCopies || training.size() == dataset_.recordingCount()) miner_.reset();

  set.examples.features = fold.rows(training);
  set.space = std::move(fold.space);
  set.summary.minedPatterns = set.space.patterns.count();
  set.summary.thresholds = fold.thresholds;
  co_return set;
}

ClassifierInput selectRows(const ClassifierInput& examples, std::span<const int> recordings) {
  const SparseMatrix& all = examples.features;
  ClassifierInput part{selectRecordings(examples.recordings, recordings), {all.columns}};
  std::size_t values = 0;
  for (const int row : recordings) values += all.offsets[row + 1] - all.offsets[row];
  part.features.indices.reserve(values);
  part.features.values.reserve(values);
  for (const int row : recordings) {
    for (int at = all.offsets[row]; at < all.offsets[row + 1]; ++at) part.features.add(all.indices[at], all.values[at]);
    part.features.endRow();
  }
  return part;
}

std::pair<std::vector<int>, std::vector<int>> InnerFolds::split(int fold) const {
  std::vector<int> fitted, tested;
  for (int recording = 0; recording < foldOf.size(); ++recording) {
    (foldOf[recording] == fold && testable[recording] >= 0 ? tested : fitted).push_back(recording);
  }
  return {fitted, tested};
}

InnerFolds makeInnerFolds(const Dataset& recordings, int count, int seed) {
  const std::vector<int>& labels = recordings.label;
  InnerFolds folds;
  for (const std::span<const int> groups : {std::span<const int>(recordings.group), std::span<const int>()}) {
    folds = {makeFolds(labels, groups, std::min<int>(count, labels.size()), seed), labels};
    constexpr int kNone = -1, kSeveral = -2;
    std::vector<int> foldOfClass(recordings.labels.size(), kNone);
    for (int at = 0; at < labels.size(); ++at) {
      int& fold = foldOfClass[labels[at]];
      fold = fold == kNone || fold == folds.foldOf[at] ? folds.foldOf[at] : kSeveral;
    }
    for (int& label : folds.testable) label = foldOfClass[label] == kSeveral ? label : -1;
    if (2 * std::ranges::count(folds.testable, -1) <= labels.size()) break;
  }
  return folds;
}

}  // namespace tempolearn
