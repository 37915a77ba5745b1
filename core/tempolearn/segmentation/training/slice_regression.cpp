#include "tempolearn/segmentation/training/slice_regression.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/pace.h"
#include "tempolearn/common/random.h"
#include "tempolearn/numerics/adagrad.h"
#include "tempolearn/numerics/dense.h"
#include "tempolearn/numerics/lbfgs.h"
#include "tempolearn/numerics/softmax.h"

namespace tempolearn::segmentation {
namespace {

constexpr int kMemory = 6;
constexpr int kMostEvaluations = 300;
/// The search ends when this many steps together gain less than this share of the objective.
constexpr int kStepsCompared = 5;
constexpr double kLeastGain = 2e-3;

constexpr double kSpansInBatch = 20'000;
/// With more batches than this, a step for each gets further than a step for all.
constexpr double kMostBatchesAtOnce = 20;
constexpr double kFewestSteps = 400;
constexpr double kStepSize = 0.3;
constexpr double kMomentum = 0.9;
/// Keeps the first steps small for features that are seldom seen.
constexpr double kFirstSquare = 10;

/// Returns the loss on one table, and adds its gradient.
double addLoss(const SliceRegression& problem, const LabelledTable& labelled, std::span<const double> weights,
               Matrix& scores, std::span<double> gradient) {
  const SpanTable& table = labelled.table;
  table.multiply(weights, static_cast<int>(problem.classWeights.size()), scores);
  double loss = 0;
  for (int row = 0; row < table.rows(); ++row) {
    const std::span<double> score = scores.row(row);
    const int label = labelled.labels[row];
    if (label == kUnlabelled) {
      std::ranges::fill(score, 0);
      continue;
    }
    const double weight = problem.classWeights[label] * labelled.rowWeights[row];
    const double trueScore = score[label];
    loss += weight * (softmax(score) - trueScore);
    score[label] -= 1;
    for (double& residual : score) residual *= weight;
  }
  table.addTransposed(scores, gradient);
  return loss;
}

void scaleRows(std::span<double> values, std::span<const double> factors) {
  const std::size_t columns = values.size() / factors.size();
  for (std::size_t row = 0; row < factors.size(); ++row) {
    for (double& value : values.subspan(row * columns, columns)) value *= factors[row];
  }
}

/// L-BFGS, over W / priorScale, where the penalty is the same in every direction.
Job<Matrix> fitOnAll(SliceRegression problem) {
  const int labels = static_cast<int>(problem.classWeights.size());
  Matrix weights = Matrix::zeros(static_cast<int>(problem.priorScales.size()), labels);
  std::vector<double> gradient = weights.values;
  std::vector<double> objectives;
  Lbfgs search(gradient, kMemory);
  Matrix scores;
  Pace pace;
  for (int evaluation = 0; evaluation < kMostEvaluations && !search.isStalled(); ++evaluation) {
    // Most fits end long before the limit.
    const Progress progress = {"training", evaluation / (evaluation + 20.0)};
    co_yield progress;
    weights.values = search.trial();
    scaleRows(weights.values, problem.priorScales);
    std::ranges::fill(gradient, 0);
    double objective = problem.ridge / 2 * dot(search.trial(), search.trial());
    for (const LabelledTable& labelled : problem.tables) {
      objective += addLoss(problem, labelled, weights.values, scores, gradient);
      if (pace.isDueAfter(50.0 * labelled.table.rows() * labels)) co_yield progress;
    }
    scaleRows(gradient, problem.priorScales);
    addScaled(gradient, problem.ridge, search.trial());
    if (!search.tell(objective, gradient)) continue;
    objectives.push_back(objective);
    if (objectives.size() > kStepsCompared && objectives.end()[-1 - kStepsCompared] < objective * (1 + kLeastGain))
      break;
  }
  weights.values = search.point();
  scaleRows(weights.values, problem.priorScales);
  co_return weights;
}

/// AdaGrad with momentum on shuffled tables, with steps that shrink to nothing. It sees every table
/// at least once, so its time grows only with the length of the stream.
Job<Matrix> fitInBatches(SliceRegression problem, double spans, double batchSpans) {
  const int labels = static_cast<int>(problem.classWeights.size());
  Matrix weights = Matrix::zeros(static_cast<int>(problem.priorScales.size()), labels);
  std::vector<double> gradient = weights.values;
  std::vector<double> drift = weights.values;
  AdaGrad steps(gradient.size(), kFirstSquare);
  std::vector<const LabelledTable*> order;
  for (const LabelledTable& labelled : problem.tables) order.push_back(&labelled);
  Random random(1);
  Matrix scores;
  const double budget = std::max(spans, kFewestSteps * batchSpans);
  std::size_t next = 0;
  for (double done = 0; done < budget;) {
    double taken = 0;
    for (; taken < batchSpans; next = (next + 1) % order.size()) {
      co_yield Progress{"training", done / budget};
      if (next == 0) random.shuffle(order);
      addLoss(problem, *order[next], weights.values, scores, gradient);
      taken += order[next]->table.spanCount();
    }
    for (int feature = 0; feature < weights.rows; ++feature) {
      const double priorScale = problem.priorScales[feature];
      const double ridge = problem.ridge * taken / spans / (priorScale * priorScale);
      const double size = kStepSize * priorScale * (1 - done / budget);
      for (int at = feature * labels; at < (feature + 1) * labels; ++at) {
        const double slope = gradient[at] + ridge * weights.values[at];
        drift[at] = kMomentum * drift[at] + slope;
        weights.values[at] -= size * drift[at] / steps.divisor(at, slope);
        gradient[at] = 0;
      }
    }
    done += taken;
  }
  co_return weights;
}

}  // namespace

Job<Matrix> fitWeights(SliceRegression problem) {
  double spans = 0;
  for (const LabelledTable& labelled : problem.tables) spans += labelled.table.spanCount();
  // A step costs about as much for each feature as for each span.
  const double batchSpans = std::max<double>(kSpansInBatch, problem.priorScales.size());
  return spans > kMostBatchesAtOnce * batchSpans ? fitInBatches(problem, spans, batchSpans) : fitOnAll(problem);
}

}  // namespace tempolearn::segmentation
