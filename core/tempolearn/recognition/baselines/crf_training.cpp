#include "tempolearn/recognition/baselines/crf_training.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "tempolearn/common/error.h"
#include "tempolearn/common/order.h"
#include "tempolearn/common/pace.h"
#include "tempolearn/common/random.h"
#include "tempolearn/recognition/baselines/classes.h"
#include "tempolearn/recognition/baselines/forward_backward.h"

namespace tempolearn::baselines {
namespace {

/// Training cuts longer recordings, which bounds the length of a step.
constexpr int kLongestCrfPiece = 256;
/// Each step costs the square of this.
constexpr int kMostCrfClasses = 200;
constexpr double kCrfRate = 0.1;
/// The penalty is half this times the squared weights.
constexpr double kCrfRidge = 0.1;
/// Passes over the data: enough for this many updates, within limits.
constexpr double kCrfUpdates = 10'000, kFewestCrfPasses = 3, kMostCrfPasses = 25;

/// Features × classes. Past this the rarest features are left out.
constexpr int kMostCrfWeights = 2'000'000;

struct CrfPiece {
  std::span<const CrfFeatures> steps;
  int label;

  /// With repeats.
  std::vector<int> rowsUsed(int classes) const {
    std::vector<int> rows;
    for (int row = 0; row <= classes; ++row) rows.push_back(row);
    for (const CrfFeatures& features : steps) {
      for (const int row : features) {
        if (row >= 0) rows.push_back(row);
      }
    }
    return rows;
  }
};

/// AdaGrad (Duchi, Hazan and Singer, 2011). A row's penalty is shared among its uses, so updates stay sparse.
Job<CrfWeights> descend(std::vector<CrfPiece> pieces, int rows, int classes, int seed) {
  CrfWeights weights = Matrix::zeros(rows, classes);
  Matrix gradient = weights;
  Matrix squares = weights;
  std::vector<int> uses(rows);
  for (const CrfPiece& piece : pieces) {
    for (const int row : piece.rowsUsed(classes)) ++uses[row];
  }
  Random random(seed);
  Pace pace;
  const double passes = std::clamp(kCrfUpdates / pieces.size(), kFewestCrfPasses, kMostCrfPasses);
  for (int pass = 0; pass < passes; ++pass) {
    random.shuffle(pieces);
    for (const CrfPiece& piece : pieces) {
      crfLoss(weights, piece.steps, piece.label, gradient);
      for (const int row : piece.rowsUsed(classes)) {
        for (int label = 0; label < classes; ++label) {
          const double slope = std::exchange(gradient(row, label), 0) + kCrfRidge / uses[row] * weights(row, label);
          squares(row, label) += slope * slope;
          weights(row, label) -= kCrfRate * slope / std::sqrt(squares(row, label) + 1e-2);
        }
      }
      const double work = (3.0 * piece.steps.size() + 30) * classes * (classes + 20);
      if (pace.isDueAfter(work)) co_yield Progress{"training", pass / passes};
    }
  }
  co_return weights;
}

}  // namespace

Job<std::vector<double>> commonestCrfKeys(const Dataset& recordings, int most) {
  std::map<double, int> counts;
  Pace pace;
  for (int at = 0; at < recordings.intervalCount(); ++at) {
    for (const double key : crfKeysAt(recordings, at)) ++counts[key];
    if (pace.isDueAfter(6 * kSortingWork)) co_yield Progress{"training", 0};
  }
  counts.erase(-1);
  std::vector<double> keys, uses;
  for (const auto& [key, count] : counts) {
    keys.push_back(key);
    uses.push_back(count);
  }
  const std::vector<int> order = largestFirst(uses);
  for (int rank = most; rank < order.size(); ++rank) keys[order[rank]] = -1;
  std::erase(keys, -1);
  co_return keys;
}

double crfLoss(const CrfWeights& weights, std::span<const CrfFeatures> steps, int label, CrfWeights& gradient) {
  const int classes = weights.columns;
  Chain chain = Chain::zeros(classes);
  for (int to = 0; to < classes; ++to) {
    chain.initial[to] = std::exp(weights(classes, to));
    for (int from = 0; from < classes; ++from) chain.transition(from, to) = std::exp(weights(from, to));
  }
  // Each step's potentials are relative to that of the true label, which takes its features out of the path's weight.
  Matrix potentials = Matrix::zeros(steps.size(), classes);
  for (int step = 0; step < potentials.rows; ++step) {
    addFeatureRows(weights, steps[step], potentials.row(step));
    const double ofLabel = potentials(step, label);
    for (double& potential : potentials.row(step)) potential = std::exp(potential - ofLabel);
  }

  Chain expected = Chain::zeros(classes);
  const double logTotal = smoothPaths(chain, potentials, expected);
  expected.initial[label] -= 1;
  expected.transition(label, label) -= potentials.rows - 1;
  for (int to = 0; to < classes; ++to) {
    gradient(classes, to) += expected.initial[to];
    for (int from = 0; from < classes; ++from) gradient(from, to) += expected.transition(from, to);
  }
  for (int step = 0; step < potentials.rows; ++step) {
    potentials(step, label) -= 1;
    for (const int row : steps[step]) {
      for (int to = 0; row >= 0 && to < classes; ++to) gradient(row, to) += potentials(step, to);
    }
  }
  return logTotal - stayingWeight(weights, potentials.rows, label);
}

void requireCrfClasses(int classes) {
  if (classes <= kMostCrfClasses) return;
  fail(ErrorCode::tooLarge, "There are ", classes, " labels, and the CRF takes at most ", kMostCrfClasses,
       ". Merge labels, or leave out the rarest.");
}

Job<ClassifierPointer> fitCrf(const Dataset& recordings, int seed) {
  const int classes = recordings.labels.size();
  requireCrfClasses(classes);
  std::vector<double> keys = co_await commonestCrfKeys(recordings, kMostCrfWeights / classes).within(0, 0);
  std::vector<CrfFeatures> steps(recordings.intervalCount());
  std::vector<CrfPiece> pieces;
  Pace pace;
  for (int from = 0, to = 0; from < steps.size(); from = to) {
    const int recording = recordings.recording[from];
    to = std::min(from + kLongestCrfPiece, recordings.offsets[recording + 1]);
    for (int at = from; at < to; ++at) steps[at] = crfFeaturesAt(recordings, at, keys, classes);
    pieces.push_back({std::span(steps).subspan(from, to - from), recordings.label[recording]});
    if (pace.isDueAfter(6 * kSortingWork * (to - from))) co_yield Progress{"training", 0};
  }
  CrfWeights weights = co_await descend(std::move(pieces), classes + 1 + keys.size(), classes, seed);
  co_return makeCrf(std::move(keys), std::move(weights));
}

}  // namespace tempolearn::baselines
