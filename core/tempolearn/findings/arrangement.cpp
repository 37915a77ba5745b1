#include "tempolearn/findings/arrangement.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tempolearn/findings/excess_test.h"
#include "tempolearn/findings/null_model.h"
#include "tempolearn/patterns/features.h"

namespace tempolearn {
namespace {

// Patterns × cases that are held at once.
constexpr int kCellsAtOnce = 1 << 22;
// Patterns × cases × copies. Few copies only add noise, which the test measures.
constexpr double kCopyingWork = 1e7;
constexpr double kFewestCopies = 3, kMostCopies = 19;

class ArrangementTest {
 public:
  ArrangementTest(const Dataset& dataset, const Cases& cases, const MinedPatterns& mined, int seed)
      : cases_(cases),
        space_(mined.space),
        model_(dataset, {.tolerance = space_.tolerance,
                         .window = mined.medianWindow.value_or(space_.views[0].width),
                         .pinsEnds = false,
                         .seed = seed}),
        rates_(dataset.actions.size()) {
    const GriddedTimeline& data = model_.data();
    for (int at = 0; at < data.size(); ++at) {
      const int index = cases.caseOf[data.timeline.recording[at]];
      if (index < 0) continue;
      const TimeGrid& grid = data.gridOf(at);
      const double length = std::max((grid.observed.end - grid.observed.start) * grid.stepTime, space_.instantLength);
      rates_[data.actionOf(at)].push_back({index, 1 / length / cases.recordings[index]});
    }
  }

  const NullModel& model() const { return model_; }

  /// The p-values, not yet corrected, of patterns that all call for this kind of copy.
  Job<std::vector<double>> test(std::span<const int> patterns, std::span<const int> labels, CopyKind kind, int copies) {
    const FeatureExtractor extractor(selectFeatures(space_, patterns));
    const std::size_t cells = patterns.size() * cases_.count();
    std::vector<float> observed, sums(cells), squares(cells), supports;
    for (int copy = 0; copy <= copies; ++copy) {
      const Dataset data = model_.copy(kind, copy);
      const SparseMatrix found =
          co_await extractor.extract(data).within(copy / (copies + 1.0), (copy + 1) / (copies + 1.0));
      supportsOfCases(found, copy == 0 ? observed : supports);
      for (std::size_t cell = 0; cell < supports.size(); ++cell) {
        sums[cell] += supports[cell];
        squares[cell] += supports[cell] * supports[cell];
      }
    }

    std::vector<double> pValues;
    std::vector<double> expected(cases_.count());
    Excess excess{expected, expected};
    for (std::size_t at = 0, cell = 0; at < patterns.size(); ++at) {
      for (int index = 0; index < cases_.count(); ++index, ++cell) {
        const double mean = expected[index] = sums[cell] / static_cast<double>(copies);
        excess.values[index] = observed[cell] - mean;
        excess.variances[index] =
            std::max(0.0, squares[cell] - copies * mean * mean) / (copies - 1) * (1 + 1.0 / copies);
      }
      setScales(excess, space_.patterns[patterns[at]], expected);
      pValues.push_back(excessDifferenceP(cases_, labels[patterns[at]], excess));
      if (at % 256 == 0) co_yield Progress{"testing", 1};
    }
    co_return pValues;
  }

 private:
  struct Rate {
    int index;
    double value;
  };

  /// From recordings × patterns to patterns × cases.
  void supportsOfCases(const SparseMatrix& found, std::vector<float>& supports) const {
    supports.assign(static_cast<std::size_t>(found.columns) * cases_.count(), 0);
    for (int recording = 0; recording < found.rows(); ++recording) {
      const int index = cases_.caseOf[recording];
      for (int at = found.offsets[recording]; index >= 0 && at < found.offsets[recording + 1]; ++at) {
        supports[static_cast<std::size_t>(found.indices[at]) * cases_.count() + index] +=
            static_cast<float>(found.values[at] / cases_.recordings[index]);
      }
    }
  }

  /// Each action's rate, their product, the expected support, and the room that this leaves for more.
  void setScales(Excess& excess, PatternCodes pattern, const std::vector<double>& expected) const {
    std::vector<std::vector<double>>& scales = excess.scales;
    scales.resize(pattern.size() + 3);
    for (std::vector<double>& scale : scales) scale.assign(expected.size(), 0);
    std::vector<double>& product = scales[pattern.size()];
    product.assign(expected.size(), 1);
    for (int at = 0; at < pattern.size(); ++at) {
      for (const Rate rate : rates_[pattern.action(at)]) scales[at][rate.index] += rate.value;
      std::ranges::transform(product, scales[at], product.begin(), std::multiplies());
    }
    double totalExpected = 0, totalExcess = 0;
    for (std::size_t index = 0; index < expected.size(); ++index) {
      totalExpected += expected[index];
      totalExcess += excess.values[index];
      scales.back()[index] = std::max(0.0, 1 - expected[index]);
      if (product[index] > 0) continue;
      for (std::vector<double>& scale : scales) scale[index] = 0;
    }
    // What the copies hardly ever have is too noisy to be a scale.
    if (10 * totalExpected > totalExcess) scales[pattern.size() + 1] = expected;
  }

  const Cases& cases_;
  const FeatureSpace& space_;
  NullModel model_;
  /// For each action, the terms of its mean rate in each case.
  std::vector<std::vector<Rate>> rates_;
};

}  // namespace

Job<std::vector<double>> testArrangements(const Dataset& dataset, const Cases& cases, const MinedPatterns& mined,
                                          std::span<const int> patterns, std::span<const int> labels, int seed) {
  std::vector<double> adjusted(patterns.size(), 1);
  if (patterns.empty()) co_return adjusted;
  ArrangementTest test(dataset, cases, mined, seed);
  const double cells = static_cast<double>(patterns.size()) * cases.count();
  const int copies =
      static_cast<int>(std::clamp(kCopyingWork / (cells + 20.0 * dataset.intervalCount()), kFewestCopies, kMostCopies));
  // Bonferroni's correction. Each size gets half as much of the risk as the one before, so that the many large patterns
  // do not drown the pairs. With more than two labels, one was picked.
  const auto sizes = static_cast<int>(mined.countBySize.size());
  const auto labelCount = static_cast<double>(std::ranges::count_if(cases.sizes, [](int size) { return size > 0; }));
  const auto testsLike = [&](int size) {
    return std::ldexp(mined.countBySize[size - 1], std::min(size, sizes - 1) - 1) * (labelCount > 2 ? labelCount : 1);
  };

  double done = 0;
  for (const CopyKind kind : kCopyKinds) {
    std::vector<int> places, batch;
    for (int place = 0; place < patterns.size(); ++place) {
      if (test.model().kindFor(mined.space.patterns[patterns[place]]) == kind) places.push_back(place);
    }
    for (std::size_t first = 0; first < places.size(); first += batch.size()) {
      batch.resize(std::min<std::size_t>(places.size() - first, 1 + kCellsAtOnce / cases.count()));
      for (std::size_t at = 0; at < batch.size(); ++at) batch[at] = patterns[places[first + at]];
      const double from =
          std::exchange(done, done + static_cast<double>(batch.size()) / static_cast<double>(patterns.size()));
      const std::vector<double> pValues = co_await test.test(batch, labels, kind, copies).within(from, done);
      for (std::size_t at = 0; at < batch.size(); ++at) {
        adjusted[places[first + at]] = std::min(1.0, pValues[at] * testsLike(mined.space.patterns[batch[at]].size()));
      }
    }
  }
  co_return adjusted;
}

}  // namespace tempolearn
