#include "tempolearn/recognition/baselines/baselines.h"

#include <utility>

#include "tempolearn/recognition/baselines/crf.h"
#include "tempolearn/recognition/baselines/hmm.h"
#include "tempolearn/recognition/baselines/itbn.h"
#include "tempolearn/recognition/baselines/knn.h"
#include "tempolearn/recognition/baselines/svm.h"

namespace tempolearn {
namespace {

Job<ClassifierPointer> fitPenalised(const Examples& examples, MultiTaskOptions penalties) {
  MultiTaskSolver solver(examples.features, oneHotLabels(examples.recordings));
  MultiTaskFit fit = co_await solver.solve(penalties);
  co_return std::make_shared<LinearClassifier>(std::move(fit.weights));
}

}  // namespace

MultiTaskOptions penaltiesOf(const ClassifierSettings& settings) {
  MultiTaskOptions penalties = settings.multiTask;
  penalties.isEntrywise = settings.model == ModelName::lasso;
  if (settings.model == ModelName::mtl) penalties.theta = 0;
  if (settings.model == ModelName::gl || settings.model == ModelName::lasso) penalties.lambda = 0;
  return penalties;
}

Job<ClassifierPointer> fitBaseline(const Examples& examples, ClassifierSettings settings) {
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

ClassifierPointer loadBaseline(ModelName model, SavedClassifier saved, const ClassifierShape& shape) {
  using namespace baselines;
  switch (model) {
    case ModelName::knn:
      return loadKnn(std::move(saved), shape);
    case ModelName::hmm:
      return loadHmm(std::move(saved), shape);
    case ModelName::crf:
      return loadCrf(std::move(saved), shape);
    case ModelName::itbn:
      return loadItbn(std::move(saved), shape);
    default:
      return LinearClassifier::load(std::move(saved), shape);
  }
}

}  // namespace tempolearn
