#include "tempolearn/recognition/baselines/hmm_training.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tempolearn/common/options.h"
#include "tempolearn/common/pace.h"
#include "tempolearn/recognition/baselines/classes.h"
#include "tempolearn/recognition/baselines/forward_backward.h"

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

Hmm zeroCounts(int states, int symbols) {
  return {Chain::zeros(states), Matrix::zeros(symbols, states)};
}

void toDistribution(double* counts, int size, int stride) {
  double total = size * kHmmPseudocount;
  for (int at = 0; at < size; ++at) total += counts[at * stride];
  for (int at = 0; at < size; ++at) counts[at * stride] = (counts[at * stride] + kHmmPseudocount) / total;
}

Hmm probabilitiesFrom(Hmm counts) {
  const int states = counts.emission.columns;
  toDistribution(counts.chain.initial.data(), states, 1);
  for (int state = 0; state < states; ++state) {
    toDistribution(&counts.chain.transition(state, 0), states, 1);
    toDistribution(counts.emission.values.data() + state, counts.emission.rows, states);
  }
  return counts;
}

/// The states start as equal stretches of each sequence, so no luck is involved. Later any may follow any other.
Hmm countEqualStretches(const Sequences& sequences, int states, int symbols) {
  Hmm counts = zeroCounts(states, symbols);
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
  Matrix posterior = Matrix::zeros(0, model.emission.columns);
  for (const int symbol : sequence) posterior.append(model.emission.row(symbol));
  const double logLikelihood = smoothPaths(model.chain, posterior, counts.chain);
  for (int step = 0; step < posterior.rows; ++step) {
    for (int state = 0; state < posterior.columns; ++state) {
      counts.emission(sequence[step], state) += posterior(step, state);
    }
  }
  return logLikelihood;
}

Job<Hmm> baumWelch(const Sequences& sequences, int states, int symbols) {
  Hmm model = probabilitiesFrom(countEqualStretches(sequences, states, symbols));
  Pace pace;
  double previous = -kInfinity;
  for (int round = 0; round < kMostBaumWelchRounds; ++round) {
    Hmm counts = zeroCounts(states, symbols);
    double logLikelihood = 0;
    for (const std::vector<int>& sequence : sequences) {
      logLikelihood += addExpectedCounts(model, sequence, counts);
      if (pace.isDueAfter(3.0 * sequence.size() * states * states)) {
        co_yield Progress{"training", static_cast<double>(round) / kMostBaumWelchRounds};
      }
    }
    model = probabilitiesFrom(std::move(counts));
    if (logLikelihood - previous <= kBaumWelchTolerance * -logLikelihood) break;
    previous = logLikelihood;
  }
  co_return model;
}

}  // namespace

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
  co_return makeHmms(logClassShares(recordings), std::move(models));
}

}  // namespace tempolearn::baselines
