#include "tempolearn/findings/arrangement.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "tempolearn/common/pace.h"
#include "tempolearn/findings/excess_test.h"
#include "tempolearn/findings/null_model.h"
#include "tempolearn/patterns/features.h"

namespace tempolearn {
namespace {

// The supports above 0 that the data has of the patterns that are tested together. Each copy has about as many.
constexpr double kSupportsAtOnce = 1e6;
// Patterns × cases × copies. Few copies only add noise, which the test measures.
constexpr double kCopyingWork = 1e7;
constexpr double kFewestCopies = 3, kMostCopies = 19;

/// Each action's mean rate in each case.
ActionAmounts ratesOf(const GriddedTimeline& data, const Cases& cases, double instantLength) {
  std::vector<double> weights(data.grids.size());
  for (std::size_t recording = 0; recording < weights.size(); ++recording) {
    const TimeGrid& grid = data.grids[recording];
    const double length = std::max((grid.observed.end - grid.observed.start) * grid.stepTime, instantLength);
    if (cases.caseOf[recording] >= 0) weights[recording] = 1 / length / cases.recordings[cases.caseOf[recording]];
  }
  return {data.timeline, cases, weights};
}

/// To the actions' rates, adds their product, the expected support, and the room that this leaves for more.
void addScales(Excess& excess, std::vector<double> expected) {
  std::vector<double> product(expected.size(), 1);
  for (const std::vector<double>& rates : excess.scales)
    std::ranges::transform(product, rates, product.begin(), std::multiplies());
  excess.scales.push_back(std::move(product));
  // What the copies hardly ever have is too noisy to be a scale.
  if (10 * std::accumulate(expected.begin(), expected.end(), 0.0) >
      std::accumulate(excess.values.begin(), excess.values.end(), 0.0)) {
    excess.scales.push_back(expected);
  }
  for (double& support : expected) support = std::max(0.0, 1 - support);
  excess.scales.push_back(std::move(expected));
}

/// Sets the excess of one row, from patterns × recordings in the data and then in each copy. `ofCase` is all 0.
void measureExcess(Excess& excess, std::span<const SparseMatrix> supports, int row, const Cases& cases,
                   std::span<double> ofCase) {
  std::vector<double> expected(excess.cases.size());
  const auto copies = static_cast<double>(supports.size() - 1);
  for (const SparseMatrix& matrix : supports) {
    for (int at = matrix.offsets[row]; at < matrix.offsets[row + 1]; ++at) {
      if (const int index = cases.caseOf[matrix.indices[at]]; index >= 0)
        ofCase[index] += matrix.values[at] / cases.recordings[index];
    }
    std::vector<double>& sums = &matrix == supports.data() ? excess.values : expected;
    for (std::size_t at = 0; at < sums.size(); ++at) {
      const double support = std::exchange(ofCase[excess.cases[at]], 0);
      sums[at] += support;
      if (&sums == &expected) excess.variances[at] += support * support;
    }
  }
  for (std::size_t at = 0; at < expected.size(); ++at) {
    const double mean = expected[at] /= copies;
    excess.values[at] -= mean;
    excess.variances[at] = std::max(0.0, excess.variances[at] - copies * mean * mean) / (copies - 1) * (1 + 1 / copies);
  }
  addScales(excess, std::move(expected));
}

/// Patterns × recordings, in the data and then in each copy.
Job<std::vector<SparseMatrix>> supportsInCopies(FeatureSpace space, const NullModel& model, CopyKind kind, int copies) {
  const FeatureExtractor extractor(std::move(space));
  std::vector<SparseMatrix> supports(copies + 1);
  for (int copy = 0; copy <= copies; ++copy) {
    const double from = copy / (copies + 1.0);
    const Dataset data = co_await model.copy(kind, copy).within(from, from);
    supports[copy] = transposed(co_await extractor.extract(data).within(from, (copy + 1) / (copies + 1.0)));
  }
  co_return supports;
}

}  // namespace

Job<std::vector<double>> testArrangements(const Dataset& dataset, const Cases& cases, const MinedPatterns& mined,
                                          std::span<const int> patterns, std::span<const int> labels, int seed) {
  const FeatureSpace& space = mined.space;
  std::vector<double> adjusted(space.patterns.count(), 1);
  if (patterns.empty()) co_return adjusted;
  const NullSettings settings{.tolerance = space.tolerance,
                              .window = mined.medianWindow.value_or(space.views[0].width),
                              .pinsEnds = false,
                              .seed = seed};
  const NullModel model = co_await NullModel::fit(dataset, settings);
  const ActionAmounts rates = ratesOf(model.data(), cases, space.instantLength);
  const auto count = static_cast<double>(patterns.size());
  const int copies = static_cast<int>(
      std::clamp(kCopyingWork / (count * cases.count() + 20.0 * dataset.intervalCount()), kFewestCopies, kMostCopies));
  // Each size gets half as much of the risk as the one before, so that the many large patterns do not drown the pairs.
  const auto testsLike = [&](int size) {
    const auto sizes = static_cast<int>(mined.countBySize.size());
    return std::ldexp(mined.countBySize[size - 1], std::min(size, sizes - 1) - 1) * cases.waysToPickALabel();
  };

  std::vector<double> ofCase(cases.count());
  double done = 0;
  Pace pace;
  for (const CopyKind kind : kCopyKinds) {
    for (std::size_t next = 0; next < patterns.size();) {
      std::vector<int> batch;
      for (double size = 0; next < patterns.size() && size < kSupportsAtOnce; ++next) {
        if (model.kindFor(actionsOf(space.patterns[patterns[next]])) != kind) continue;
        batch.push_back(patterns[next]);
        size += mined.presentIn[patterns[next]];
      }
      if (batch.empty()) break;
      const double from = std::exchange(done, done + static_cast<double>(batch.size()) / count);
      const std::vector<SparseMatrix> supports =
          co_await supportsInCopies(selectFeatures(space, batch), model, kind, copies).within(from, done);
      for (int row = 0; row < batch.size(); ++row) {
        const std::vector<int> actions = actionsOf(space.patterns[batch[row]]);
        Excess excess = rates.inCasesWith(actions);
        measureExcess(excess, supports, row, cases, ofCase);
        adjusted[batch[row]] =
            excessDifferenceP(cases, labels[batch[row]], excess, testsLike(static_cast<int>(actions.size())));
        if (pace.isDueAfter(50.0 * cases.count())) co_yield Progress{"testing", done};
      }
    }
  }
  co_return adjusted;
}

}  // namespace tempolearn
