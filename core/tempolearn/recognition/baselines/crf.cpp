#include "tempolearn/recognition/baselines/crf.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "tempolearn/common/error.h"
#include "tempolearn/common/lists.h"
#include "tempolearn/common/order.h"
#include "tempolearn/common/pace.h"
#include "tempolearn/common/random.h"
#include "tempolearn/data/allen.h"
#include "tempolearn/recognition/baselines/chain.h"
#include "tempolearn/recognition/baselines/support.h"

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

/// The keys of the features at one interval, or -1.
std::array<double, 3> keysAt(const Dataset& data, int at) {
  const double actions = data.actions.size();
  std::array<double, 3> keys = {static_cast<double>(data.action[at]), -1, -1};
  for (int back = 1; back < keys.size() && at - back >= data.offsets[data.recording[at]]; ++back) {
    const Relation relation = forwardRelation(data.start[at - back], data.end[at - back], data.start[at], data.end[at]);
    const double pair = actions * data.action[at - back] + data.action[at];
    keys[back] = actions + kForwardRelationCount * pair + static_cast<int>(relation);
  }
  return keys;
}

/// The keys of the features that have weights, rising.
using Vocabulary = std::vector<double>;

CrfFeatures featuresAt(const Dataset& data, int at, const Vocabulary& vocabulary, int classes) {
  CrfFeatures features;
  std::ranges::transform(keysAt(data, at), features.begin(), [&](double key) {
    const auto found = std::ranges::lower_bound(vocabulary, key);
    return found != vocabulary.end() && *found == key ? classes + 1 + static_cast<int>(found - vocabulary.begin()) : -1;
  });
  return features;
}

void addFeatureRows(const CrfWeights& weights, const CrfFeatures& features, std::span<double> sums) {
  for (const int row : features) {
    for (int label = 0; row >= 0 && label < sums.size(); ++label) sums[label] += weights(row, label);
  }
}

/// What a path that stays in one class gets from its start and its transitions.
double stayingWeight(const CrfWeights& weights, int steps, int label) {
  return steps > 0 ? weights(weights.columns, label) + (steps - 1) * weights(label, label) : 0;
}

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

class CrfClassifier : public Classifier {
 public:
  CrfClassifier(Vocabulary vocabulary, CrfWeights weights)
      : vocabulary_(std::move(vocabulary)), weights_(std::move(weights)) {}

  Matrix scores(const Examples& examples) const override {
    const Dataset& data = examples.recordings;
    Matrix scores = Matrix::zeros(data.recordingCount(), weights_.columns);
    for (int at = 0; at < data.intervalCount(); ++at) {
      addFeatureRows(weights_, featuresAt(data, at, vocabulary_, scores.columns), scores.row(data.recording[at]));
    }
    for (int row = 0; row < scores.rows; ++row) {
      const int steps = data.offsets[row + 1] - data.offsets[row];
      for (int label = 0; label < scores.columns; ++label) scores(row, label) += stayingWeight(weights_, steps, label);
    }
    return scores;
  }

  SavedClassifier save() const override {
    return {{Matrix{1, static_cast<int>(vocabulary_.size()), vocabulary_}, weights_}};
  }

 private:
  Vocabulary vocabulary_;
  CrfWeights weights_;
};

}  // namespace

Job<std::vector<double>> commonestCrfKeys(const Dataset& recordings, int most) {
  std::map<double, int> counts;
  Pace pace;
  for (int at = 0; at < recordings.intervalCount(); ++at) {
    for (const double key : keysAt(recordings, at)) ++counts[key];
    if (pace.isDueAfter(6 * kSortingWork)) co_yield Progress{"training", 0};
  }
  counts.erase(-1);
  std::vector<double> keys, rarities;
  for (const auto& [key, count] : counts) {
    keys.push_back(key);
    rarities.push_back(-count);
  }
  const std::vector<int> order = ascendingOrder(rarities);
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
  Vocabulary vocabulary = co_await commonestCrfKeys(recordings, kMostCrfWeights / classes).within(0, 0);
  std::vector<CrfFeatures> steps(recordings.intervalCount());
  std::vector<CrfPiece> pieces;
  Pace pace;
  for (int from = 0, to = 0; from < steps.size(); from = to) {
    const int recording = recordings.recording[from];
    to = std::min(from + kLongestCrfPiece, recordings.offsets[recording + 1]);
    for (int at = from; at < to; ++at) steps[at] = featuresAt(recordings, at, vocabulary, classes);
    pieces.push_back({std::span(steps).subspan(from, to - from), recordings.label[recording]});
    if (pace.isDueAfter(6 * kSortingWork * (to - from))) co_yield Progress{"training", 0};
  }
  CrfWeights weights = co_await descend(std::move(pieces), classes + 1 + vocabulary.size(), classes, seed);
  co_return std::make_shared<CrfClassifier>(std::move(vocabulary), std::move(weights));
}

ClassifierPointer loadCrf(SavedClassifier saved, const ClassifierShape& shape) {
  requireModel(saved.matrices.size() == 2, "it needs the keys of its features, and weights");
  Matrix& keys = saved.matrices[0];
  requireMatrix(keys, 1, keys.columns);
  requireMatrix(saved.matrices[1], shape.classes + 1 + keys.columns, shape.classes);
  requireModel(risesStrictly(keys.values), "its features are repeated or out of order");
  return std::make_shared<CrfClassifier>(std::move(keys.values), std::move(saved.matrices[1]));
}

}  // namespace tempolearn::baselines
