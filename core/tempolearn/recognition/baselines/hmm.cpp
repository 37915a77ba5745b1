#include "tempolearn/recognition/baselines/hmm.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tempolearn/common/error.h"
#include "tempolearn/common/order.h"
#include "tempolearn/common/pace.h"
#include "tempolearn/recognition/baselines/chain.h"
#include "tempolearn/recognition/baselines/support.h"

namespace tempolearn::baselines {
namespace {

constexpr int kMostBaumWelchRounds = 20;
/// A round that improves the log-likelihood by less than this share of it is the last.
constexpr double kBaumWelchTolerance = 1e-3;
/// Added to every expected count, so that nothing unseen in training is impossible.
constexpr double kHmmPseudocount = 0.05;
/// Training cuts longer sequences, which bounds its memory and the length of a step.
constexpr int kLongestHmmSequence = 4096;

using Sequences = std::vector<std::vector<int>>;

/// Holds expected counts until normalize() makes them probabilities.
struct Hmm {
  Chain chain;
  Matrix emission;

  static Hmm zeros(int states, int symbols) { return {Chain::zeros(states), Matrix::zeros(symbols, states)}; }

  Matrix potentials(const std::vector<int>& symbols) const {
    Matrix rows = Matrix::zeros(symbols.size(), emission.columns);
    for (int step = 0; step < rows.rows; ++step) std::ranges::copy(emission.row(symbols[step]), rows.row(step).begin());
    return rows;
  }

  double logLikelihood(const std::vector<int>& symbols) const {
    ForwardFilter filter(chain);
    std::vector<double> posterior(emission.columns);
    for (const int symbol : symbols) filter.advance(emission.row(symbol), posterior);
    return filter.logTotal();
  }

  void normalize() {
    const int states = emission.columns;
    toDistribution(chain.initial.data(), states, 1);
    for (int state = 0; state < states; ++state) {
      toDistribution(&chain.transition(state, 0), states, 1);
      toDistribution(emission.values.data() + state, emission.rows, states);
    }
  }

 private:
  static void toDistribution(double* counts, int size, int stride) {
    double total = size * kHmmPseudocount;
    for (int at = 0; at < size; ++at) total += counts[at * stride];
    for (int at = 0; at < size; ++at) counts[at * stride] = (counts[at * stride] + kHmmPseudocount) / total;
  }
};

/// The states start as equal stretches of each sequence, so no luck is involved. Later any may follow any other.
Hmm countEqualStretches(const Sequences& sequences, int states, int symbols) {
  Hmm counts = Hmm::zeros(states, symbols);
  for (const std::vector<int>& sequence : sequences) {
    int previous = 0;
    for (int step = 0; step < sequence.size(); ++step) {
      const int state = static_cast<int>(static_cast<double>(step) * states / sequence.size());
      ++(step == 0 ? counts.chain.initial[state] : counts.chain.transition(previous, state));
      ++counts.emission(sequence[step], state);
      previous = state;
    }
  }
  return counts;
}

/// Returns the sequence's log-likelihood.
double addExpectedCounts(const Hmm& model, const std::vector<int>& sequence, Hmm& counts) {
  Matrix posterior = model.potentials(sequence);
  const double logLikelihood = smoothPaths(model.chain, posterior, counts.chain);
  for (int step = 0; step < posterior.rows; ++step) {
    for (int state = 0; state < posterior.columns; ++state) {
      counts.emission(sequence[step], state) += posterior(step, state);
    }
  }
  return logLikelihood;
}

Job<Hmm> baumWelch(const Sequences& sequences, int states, int symbols) {
  Hmm model = countEqualStretches(sequences, states, symbols);
  model.normalize();
  Pace pace;
  double previous = -kInfinity;
  for (int round = 0; round < kMostBaumWelchRounds; ++round) {
    Hmm counts = Hmm::zeros(states, symbols);
    double logLikelihood = 0;
    for (const std::vector<int>& sequence : sequences) {
      logLikelihood += addExpectedCounts(model, sequence, counts);
      if (pace.isDueAfter(3.0 * sequence.size() * states * states)) {
        co_yield Progress{"training", static_cast<double>(round) / kMostBaumWelchRounds};
      }
    }
    model = std::move(counts);
    model.normalize();
    if (logLikelihood - previous <= kBaumWelchTolerance * -logLikelihood) break;
    previous = logLikelihood;
  }
  co_return model;
}

class HmmClassifier : public Classifier {
 public:
  HmmClassifier(Matrix logShares, std::vector<Hmm> models)
      : logShares_(std::move(logShares)), models_(std::move(models)) {}

  Matrix scores(const Examples& examples) const override {
    Matrix scores = Matrix::zeros(examples.recordings.recordingCount(), models_.size());
    for (int row = 0; row < scores.rows; ++row) {
      const std::vector<int> symbols = eventSymbols(examples.recordings, row);
      for (int label = 0; label < scores.columns; ++label) {
        scores(row, label) = logShares_(0, label) + models_[label].logLikelihood(symbols);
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

Job<ClassifierPointer> fitHmm(const Dataset& recordings, int states) {
  std::vector<Hmm> models;
  Pace pace;
  const double share = 1.0 / recordings.labels.size();
  for (const std::vector<int>& members : recordingsByClass(recordings)) {
    Sequences sequences;
    const double done = models.size() * share;
    for (const int recording : members) {
      const std::vector<int> symbols = eventSymbols(recordings, recording);
      for (int from = 0; from < symbols.size(); from += kLongestHmmSequence) {
        const int to = std::min<int>(from + kLongestHmmSequence, symbols.size());
        sequences.emplace_back(symbols.begin() + from, symbols.begin() + to);
      }
      if (pace.isDueAfter(kSortingWork * symbols.size())) co_yield Progress{"training", done};
    }
    models.push_back(co_await baumWelch(sequences, states, 2 * recordings.actions.size()).within(done, done + share));
    co_yield Progress{"training", done + share};
  }
  co_return std::make_shared<HmmClassifier>(logClassShares(recordings), std::move(models));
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
