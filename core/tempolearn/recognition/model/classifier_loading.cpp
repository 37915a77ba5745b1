#include "tempolearn/recognition/model/classifier_loading.h"

#include <utility>

#include "tempolearn/recognition/model/crf.h"
#include "tempolearn/recognition/model/hmm.h"
#include "tempolearn/recognition/model/itbn.h"
#include "tempolearn/recognition/model/knn.h"

namespace tempolearn {

ClassifierPointer loadClassifier(ModelName model, SavedClassifier saved, const ClassifierShape& shape) {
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
