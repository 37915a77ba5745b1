#include "tempolearn/recognition/baselines/svm.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "tempolearn/common/lists.h"
#include "tempolearn/common/pace.h"
#include "tempolearn/common/random.h"
#include "tempolearn/evaluation/folds.h"
#include "tempolearn/numerics/dense.h"
#include "tempolearn/numerics/gram.h"

namespace tempolearn::baselines {
namespace {

constexpr int kMostRowsForGram = 2000;
constexpr int kCostFolds = 3;
/// One fold of this many rows tells the costs apart well enough.
constexpr int kEnoughHeldOut = 2000;
/// In units of 1 / spread, which makes them independent of the features' scale.
constexpr std::array kCostsToTry = {1.0, 10.0, 100.0, 1000.0};

struct Effort {
  /// The largest violation of the optimality conditions that is left.
  double tolerance;
  /// A limit on the rows visited, in all passes together.
  double visits;
};
constexpr Effort kRoughEffort = {0.1, 3e4};
constexpr Effort kFullEffort = {1e-3, 3e5};
constexpr double kPassesInRound = 10;

/// The rows are centred only on paper, so that they stay sparse.
struct CentredRows {
  const SparseMatrix& rows;
  /// Empty where the rows themselves are quicker.
  Matrix gram;
  std::vector<double> centre, productWithCentre, squaredDistance;
  double centreSquare = 0;
  /// The mean of the squared distances from the centre.
  double spread = 0;

  CentredRows(const SparseMatrix& features, Matrix products)
      : rows(features), gram(std::move(products)), centre(features.columns) {
    const int count = rows.rows();
    for (int row = 0; row < count; ++row) addScaledRow(rows, row, 1.0 / count, centre);
    centreSquare = dot(centre, centre);
    for (int row = 0; row < count; ++row) {
      productWithCentre.push_back(dotRow(rows, row, centre));
      squaredDistance.push_back(squaredRowNorm(rows, row) - 2 * productWithCentre.back() + centreSquare);
      spread += squaredDistance.back() / count;
    }
    const bool areAllEqual = spread <= 1e-12 * centreSquare;
    if (areAllEqual) spread = 1;
  }
};

/// One class against the rest. With signed multipliers a, the weights are Σ aᵢ (xᵢ − centre).
class Machine {
 public:
  Machine(const CentredRows& data, std::span<const int> labels, int label)
      : data_(data),
        labels_(labels),
        label_(label),
        multipliers_(labels.size()),
        combination_(usesGram() ? labels.size() : data.rows.columns) {}

  double margin(int row) const {
    const double product = usesGram() ? combination_[row] : dotRow(data_.rows, row, combination_);
    return product - total_ * data_.productWithCentre[row] + intercept_;
  }

  /// Optimises each row's multiplier in turn, and returns the largest violation that it met. Removes the rows that are
  /// held at a bound by more than `slack`, since they are unlikely to leave it soon.
  double improve(std::vector<int>& rows, double cost, double slack) {
    double violation = 0;
    int kept = 0;
    for (const int row : rows) {
      const double target = labels_[row] == label_ ? 1 : -1;
      const double curvature = data_.squaredDistance[row] + data_.spread;
      const double shortfall = target - margin(row);
      const double best = target * std::clamp(target * (multipliers_[row] + shortfall / curvature), 0.0, cost);
      if (best != multipliers_[row]) {
        violation = std::max(violation, std::abs(shortfall));
        setMultiplier(row, best);
      } else if (std::abs(shortfall) > slack) {
        continue;
      }
      rows[kept++] = row;
    }
    rows.resize(kept);
    return violation;
  }

  double workPerRow() const { return usesGram() ? data_.gram.rows : 2.0 * data_.rows.values.size() / labels_.size(); }
  double intercept() const { return intercept_; }

  std::vector<double> weights() const {
    std::vector<double> weights = data_.centre;
    for (double& weight : weights) weight *= -total_;
    for (int row = 0; row < multipliers_.size(); ++row) addScaledRow(data_.rows, row, multipliers_[row], weights);
    return weights;
  }

 private:
  bool usesGram() const { return data_.gram.rows > 0; }

  void setMultiplier(int row, double value) {
    const double change = value - std::exchange(multipliers_[row], value);
    total_ += change;
    intercept_ += change * (data_.centreSquare + data_.spread - data_.productWithCentre[row]);
    if (!usesGram()) return addScaledRow(data_.rows, row, change, combination_);
    addScaled(combination_, change, data_.gram.row(row));
  }

  const CentredRows& data_;
  std::span<const int> labels_;
  int label_;
  std::vector<double> multipliers_;
  /// Σ aᵢ xᵢ; or, given the Gram matrix, its product with every row.
  std::vector<double> combination_;
  double total_ = 0, intercept_ = 0;
};

/// Each round starts with all the rows, and goes on with ever fewer.
Job<> trainMachine(Machine& machine, const std::vector<int>& rows, double cost, Effort effort, int seed) {
  Random random(seed);
  Pace pace;
  const double visitsInRound = kPassesInRound * rows.size();
  const double rounds = std::ceil(effort.visits / visitsInRound);
  for (int round = 0; round < rounds; ++round) {
    std::vector<int> active = rows;
    double violation = kInfinity;
    for (double visits = 0; violation >= effort.tolerance && visits < visitsInRound;) {
      const bool isWhole = visits == 0;
      visits += active.size();
      if (pace.isDueAfter(machine.workPerRow() * active.size())) co_yield Progress{"training", round / rounds};
      random.shuffle(active);
      violation = machine.improve(active, cost, violation);
      if (isWhole && violation < effort.tolerance) co_return;
    }
  }
}

/// The cost that gets most held-out rows right; of equals, the largest.
Job<double> chooseCost(const CentredRows& data, const Dataset& recordings, int seed) {
  const int count = recordings.recordingCount();
  const int classes = recordings.labels.size();
  const Folds folds = makeFolds(recordings.label, recordings.group, std::min(kCostFolds, count), seed);
  Matrix bestMargins = Matrix::zeros(kCostsToTry.size(), count);
  Matrix isRight = Matrix::zeros(kCostsToTry.size(), count);
  const int runs = classes * (folds.test(0).size() >= kEnoughHeldOut ? 1 : folds.count);
  for (int run = 0; run < runs; ++run) {
    const int fold = run / classes;
    const int label = run % classes;
    const double done = static_cast<double>(run) / runs;
    // Each cost starts from the solution for the one below it.
    Machine machine(data, recordings.label, label);
    const std::vector<int> training = folds.training(fold);
    const std::vector<int> test = folds.test(fold);
    for (int at = 0; at < kCostsToTry.size(); ++at) {
      const double cost = kCostsToTry[at] / data.spread;
      co_await trainMachine(machine, training, cost, kRoughEffort, seed).within(done, done);
      for (const int row : test) {
        if (label > 0 && machine.margin(row) <= bestMargins(at, row)) continue;
        bestMargins(at, row) = machine.margin(row);
        isRight(at, row) = recordings.label[row] == label;
      }
    }
    co_yield Progress{"training", done};
  }
  const auto hits = [&](int at) { return std::ranges::count(isRight.row(at), 1.0); };
  int best = 0;
  for (int at = 1; at < kCostsToTry.size(); ++at) best = hits(at) >= hits(best) ? at : best;
  co_return kCostsToTry[best] / data.spread;
}

}  // namespace

Job<ClassifierPointer> fitSvm(const ClassifierInput& examples, std::optional<double> cost, int seed) {
  const SparseMatrix& features = examples.features;
  Matrix gram;
  // A step costs a row of the Gram matrix or two rows of the features, so the shorter decides.
  if (features.rows() <= kMostRowsForGram && features.rows() * features.rows() < 4.0 * features.values.size()) {
    const SparseMatrix columns = transposed(features);
    gram = co_await sumOuterProducts(columns).within(0, 0.3);
  }
  const CentredRows data(features, std::move(gram));
  if (!cost) cost = co_await chooseCost(data, examples.recordings, seed).within(0.3, 0.7);

  const std::vector<int> rows = indicesBelow(features.rows());
  Matrix weights = Matrix::zeros(features.columns, examples.recordings.labels.size());
  std::vector<double> intercepts;
  const double share = 0.3 / weights.columns;
  for (int label = 0; label < weights.columns; ++label) {
    Machine machine(data, examples.recordings.label, label);
    const double done = 0.7 + label * share;
    co_await trainMachine(machine, rows, *cost, kFullEffort, seed).within(done, done + share);
    const std::vector<double> column = machine.weights();
    for (int feature = 0; feature < weights.rows; ++feature) weights(feature, label) = column[feature];
    intercepts.push_back(machine.intercept());
    co_yield Progress{"training", done + share};
  }
  co_return std::make_shared<LinearClassifier>(std::move(weights), std::move(intercepts));
}

}  // namespace tempolearn::baselines
