#include "tempolearn/recognition/training/classifier_fitting.h"

#include <utility>

#include "tempolearn/recognition/baselines/classes.h"
#include "tempolearn/recognition/baselines/crf_training.h"
#include "tempolearn/recognition/baselines/hmm_training.h"
#include "tempolearn/recognition/baselines/network_search.h"
#include "tempolearn/recognition/baselines/svm.h"
#include "tempolearn/recognition/model/itbn.h"
#include "tempolearn/recognition/model/knn.h"

namespace tempolearn {
namespace {

Job<ClassifierPointer> fitPenalised(const ClassifierInput& examples, MultiTaskOptions penalties) {
  MultiTaskSolver solver(examples.features, oneHotLabels(examples.recordings));
  MultiTaskFit fit = co_await solver.solve(penalties);
  co_return std::make_shared<LinearClassifier>(std::move(fit.weights));
}

Job<ClassifierPointer> fitItbn(const Dataset& recordings) {
  using namespace baselines;
  std::vector<RelationNetwork> networks = co_await searchNetworks(recordings);
  co_return makeItbn(logClassShares(recordings), std::move(networks));
}

Job<ClassifierPointer> fitKnn(const ClassifierInput& examples, int neighbors) {
  co_return baselines::makeKnn(examples, neighbors);
}

}  // namespace

Matrix oneHotLabels(const Dataset& recordings) {
  Matrix labels = Matrix::zeros(recordings.recordingCount(), static_cast<int>(recordings.labels.size()));
  for (int row = 0; row < labels.rows; ++row) labels(row, recordings.label[row]) = 1;
  return labels;
}

MultiTaskOptions penaltiesOf(const ClassifierSettings& settings) {
  MultiTaskOptions penalties = settings.multiTask;
  penalties.isEntrywise = settings.model == ModelName::lasso;
  if (settings.model == ModelName::mtl) penalties.theta = 0;
  if (settings.model == ModelName::gl || settings.model == ModelName::lasso) penalties.lambda = 0;
  return penalties;
}

Job<ClassifierPointer> fitClassifier(const ClassifierInput& examples, ClassifierSettings settings) {
  using namespace baselines;
  switch (settings.model) {
    case ModelName::svm:
      return fitSvm(examples, settings.baseline.cost, settings.seed);
    case ModelName::knn:
      return fitKnn(examples, settings.baseline.neighbors);
    case ModelName::hmm:
      return fitHmm(examples.recordings, settings.baseline.states);
    case ModelName::crf:
      return fitCrf(examples.recordings, settings.seed);
    case ModelName::itbn:
      return fitItbn(examples.recordings);
    default:
      return fitPenalised(examples, penaltiesOf(settings));
  }
}

}  // namespace tempolearn
