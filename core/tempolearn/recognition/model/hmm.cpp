#include "tempolearn/recognition/model/hmm.h"

#include <utility>

#include "tempolearn/common/error.h"
#include "tempolearn/common/order.h"

namespace tempolearn::baselines {
namespace {

double logLikelihoodOf(const Hmm& model, const std::vector<int>& symbols) {
  ForwardFilter filter(model.chain);
  std::vector<double> posterior(model.emission.columns);
  for (const int symbol : symbols) filter.advance(model.emission.row(symbol), posterior);
  return filter.logTotal();
}

class HmmClassifier : public Classifier {
 public:
  HmmClassifier(Matrix logShares, std::vector<Hmm> models)
      : logShares_(std::move(logShares)), models_(std::move(models)) {}

  Matrix scores(const ClassifierInput& examples) const override {
    Matrix scores = Matrix::zeros(examples.recordings.recordingCount(), models_.size());
    for (int row = 0; row < scores.rows; ++row) {
      const std::vector<int> symbols = eventSymbols(examples.recordings, row);
      for (int label = 0; label < scores.columns; ++label) {
        scores(row, label) = logShares_(0, label) + logLikelihoodOf(models_[label], symbols);
      }
    }
    return scores;
  }

  SavedClassifier save() const override {
    SavedClassifier saved{{logShares_}};
    for (const Hmm& model : models_) {
      saved.matrices.push_back({1, model.emission.columns, model.chain.initial});
      saved.matrices.push_back(model.chain.transition);
      saved.matrices.push_back(model.emission);
    }
    return saved;
  }

 private:
  Matrix logShares_;
  std::vector<Hmm> models_;
};

}  // namespace

std::vector<int> eventSymbols(const Dataset& recordings, int recording) {
  // Equal times keep the order in which they are listed here.
  std::vector<double> times;
  std::vector<int> listed;
  enum Kind : std::uint8_t { kEnd, kStart, kInstantEnd };
  for (const Kind kind : {kEnd, kStart, kInstantEnd}) {
    for (int at = recordings.offsets[recording]; at < recordings.offsets[recording + 1]; ++at) {
      if (kind == (recordings.start[at] == recordings.end[at] ? kEnd : kInstantEnd)) continue;
      times.push_back(kind == kStart ? recordings.start[at] : recordings.end[at]);
      listed.push_back(2 * recordings.action[at] + (kind != kStart));
    }
  }
  std::vector<int> symbols = ascendingOrder(times);
  for (int& symbol : symbols) symbol = listed[symbol];
  return symbols;
}

ClassifierPointer makeHmms(Matrix logShares, std::vector<Hmm> models) {
  return std::make_shared<HmmClassifier>(std::move(logShares), std::move(models));
}

ClassifierPointer loadHmm(SavedClassifier saved, const ClassifierShape& shape) {
  std::vector<Matrix>& matrices = saved.matrices;
  requireModel(matrices.size() == 1 + 3 * shape.classes, "it needs one HMM for each class");
  requireMatrix(matrices[0], 1, shape.classes);
  std::vector<Hmm> models;
  for (int at = 1; at < matrices.size(); at += 3) {
    const int states = matrices[at].columns;
    requireModel(states > 0, "an HMM has no states");
    requireProbabilities(matrices[at], 1, states);
    requireProbabilities(matrices[at + 1], states, states);
    requireProbabilities(matrices[at + 2], 2 * shape.actions, states);
    models.push_back({{std::move(matrices[at].values), std::move(matrices[at + 1])}, std::move(matrices[at + 2])});
  }
  return std::make_shared<HmmClassifier>(std::move(matrices[0]), std::move(models));
}

}  // namespace tempolearn::baselines
