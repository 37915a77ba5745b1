#include "tempolearn/study/trials.h"

namespace tempolearn {
namespace {

/// As in the paper, a penalty doubles from 0.001 to about 5.
constexpr double kSmallestPenalty = 0.001;
constexpr int kDoublings = 12;

Batch comparisonBatch(int input, std::initializer_list<ModelName> models) {
  Batch batch;
  for (const ModelName model : models) batch.push_back({model, input});
  return batch;
}

/// Large penalties are easy, and each solution is a good start for the next.
Batch sweepBatch(int input) {
  Batch batch;
  for (const TrialVariation penalty : {TrialVariation::gamma, TrialVariation::lambda, TrialVariation::theta}) {
    for (int doublings = kDoublings; doublings >= 0; --doublings) {
      batch.push_back({ModelName::amtl, input, penalty, kSmallestPenalty * (1 << doublings)});
    }
  }
  return batch;
}

Batch errorBatch(int input, bool tolerant) {
  Batch batch;
  for (const TrialVariation kind : {TrialVariation::dropped, TrialVariation::mislabelled, TrialVariation::shifted}) {
    for (const double rate : {0.0, 0.1, 0.2, 0.3, 0.4}) batch.push_back({ModelName::amtl, input, kind, rate, tolerant});
  }
  return batch;
}

}  // namespace

std::vector<Batch> planBatches(const StudyOptions& options) {
  using enum ModelName;
  std::vector<Batch> batches;
  for (int input = kBagOfActions; input <= options.mining.maxSize; ++input) {
    batches.push_back(comparisonBatch(input, {amtl, mtl, gl, lasso, svm, knn}));
  }
  if (options.sweeps) batches.push_back(sweepBatch(options.referenceSize()));
  if (options.actionErrors) {
    for (const bool tolerant : {false, true}) batches.push_back(errorBatch(options.referenceSize(), tolerant));
  }
  batches.push_back(comparisonBatch(kSequences, {hmm, crf, itbn}));
  return batches;
}

}  // namespace tempolearn
