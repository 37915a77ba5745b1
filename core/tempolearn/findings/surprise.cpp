#include "tempolearn/findings/surprise.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <utility>

#include "tempolearn/common/order.h"
#include "tempolearn/common/pace.h"
#include "tempolearn/findings/instance_counts.h"
#include "tempolearn/findings/max_test.h"

namespace tempolearn {
namespace {

// Patterns × copies.
constexpr double kMostListedCells = 2e6;

/// What an instant adds to the mean support, on average over the places of the data's intervals.
double supportOfOneInstant(const Timeline& timeline, const FeatureSpace& space) {
  double total = 0;
  for (int recording = 0; const Window& window : windowsOf(timeline, space.views[0], space.instantLength)) {
    total += window.support(window.width) * (timeline.offsets[recording + 1] - timeline.offsets[recording]);
    ++recording;
  }
  return total / std::max(1, timeline.offsets.back()) / timeline.recordingCount();
}

double sumOf(std::span<const float> values) {
  return std::accumulate(values.begin(), values.end(), 0.0);
}

/// Whether mining a copy would keep just the pairs that occur in it, of few enough to list them all instead.
bool takesEveryPair(const ChanceOptions& options, const MinedPatterns& mined) {
  const double pairs = kForwardRelationCount * std::pow(mined.space.actions.size(), 2);
  return options.maxSize == 2 && mined.thresholds == Thresholds{0, 1} && options.repeats && !options.closed &&
         options.withActions.empty() && options.withoutActions.empty() && pairs <= options.maxPatterns &&
         pairs * options.copies <= kMostListedCells;
}

PatternList everyPair(int actions) {
  PatternList pairs;
  for (int first = 0; first < actions; ++first) {
    for (int second = 0; second < actions; ++second) {
      for (int relation = 0; relation < kForwardRelationCount; ++relation)
        pairs.add({std::array{first, second, relation}});
    }
  }
  return pairs;
}

class SurpriseTest {
 public:
  SurpriseTest(const Dataset& dataset, const ChanceOptions& options, MinedPatterns mined, NullModel model)
      : dataset_(dataset),
        options_(options),
        columns_(options.copies + 1),
        mined_(std::move(mined)),
        space_(mined_.space),
        model_(std::move(model)),
        test_(options.copies) {
    for (const CopyKind kind : kCopyKinds) {
      for (int index = 0; model_.needs(kind) && index < columns_; ++index) copies_.emplace_back(kind, index);
    }
  }

  /// Adds the patterns that are frequent in any copy.
  Job<> gatherPatterns() {
    const bool listsAll = takesEveryPair(options_, mined_);
    if (listsAll) space_.patterns = unionOf(space_.patterns, everyPair(static_cast<int>(space_.actions.size())));
    for (std::size_t at = 0; !listsAll && at < copies_.size(); ++at) {
      const Dataset copy = co_await copyAt(at);
      Miner miner(copy, options_, space_.instantLength);
      const MinedPatterns mined = co_await miner.mine().within(shareBefore(at), shareBefore(at + 1));
      space_.patterns = unionOf(space_.patterns, mined.space.patterns);
      requirePatternsFit(2.0 * sizeof(float) * columns_ * space_.patterns.count(), options_.maxMemory);
      co_yield Progress{"mining", shareBefore(at + 1)};
    }
    space_.setViews({options_.view()});
    for (int row = 0; row < space_.patterns.count(); ++row)
      kinds_.push_back(model_.kindFor(actionsOf(space_.patterns[row])));
  }

  /// Measures each pattern in the data, and in the copies of its kind.
  Job<> measure() {
    co_yield kPreparing;
    const InstanceCounter counter(space_, options_.maxMemory);
    supports_.resize(columns_);
    counts_.resize(columns_);
    for (std::size_t at = 0; at < copies_.size(); ++at) {
      const auto [kind, index] = copies_[at];
      const Dataset copy = co_await copyAt(at);
      std::span<const int> streamOf;
      if (kind == CopyKind::reordered) streamOf = model_.scheme().streamOf;
      const std::vector<PatternTotal> totals =
          co_await counter.count(copy, streamOf).within(shareBefore(at), shareBefore(at + 1));
      supports_[index].resize(totals.size());
      counts_[index].resize(totals.size());
      for (int row = 0; row < kinds_.size(); ++row) {
        if (kinds_[row] != kind) continue;
        supports_[index][row] = static_cast<float>(totals[row].meanSupport);
        counts_[index][row] = static_cast<float>(totals[row].instances);
      }
    }
    // Copy 0 has its times on the grid, which may move them by a rounding error.
    inData_ = co_await counter.count(dataset_).within(1, 1);
  }

  Job<> score() {
    const double supportOfInstant = supportOfOneInstant(model_.data().timeline, space_);
    deviations_.resize(kinds_.size());
    // The ways in which two actions overlap.
    std::map<std::pair<int, int>, std::vector<int>> overlapsOf;
    for (int row = 0; row < kinds_.size(); ++row) {
      if (!kinds_[row]) continue;
      const PatternCodes pattern = space_.patterns[row];
      if (pattern.size() == 2 && kinds_[row] == CopyKind::rotated && pattern.relation(0, 1) > Relation::meets)
        overlapsOf[std::minmax({pattern.action(0), pattern.action(1)})].push_back(row);
      deviations_[row] = addAmounts(test_, row, supportOfInstant).first;
      if (isStepOver()) co_yield Progress{"testing", 1};
    }
    for (const auto& [pair, rows] : overlapsOf) {
      scoreAvoidance(rows);
      if (isStepOver()) co_yield Progress{"testing", 1};
    }
  }

  Job<Surprises> result() {
    Surprises found{{space_, mined_.thresholds}};
    found.mined.space.patterns = {};
    found.mined.countBySize = mined_.countBySize;
    found.mined.medianWindow = mined_.medianWindow;
    found.nullModel = model_.summary();
    found.copies = options_.copies;
    std::vector<double> weakness;
    for (int row = 0; row < kinds_.size(); ++row) {
      if (isStepOver()) co_yield Progress{"testing", 1};
      const int index = mined_.space.patterns.find(space_.patterns[row]);
      double& strength = deviations_[row].strength;
      const auto avoidance = avoidances_.find(row);
      if (avoidance != avoidances_.end() && test_.pOf(avoidance->second.strength) <= kSignificance) {
        strength = std::max(strength, avoidance->second.strength);
        found.avoidances.push_back(
            {found.mined.space.patterns.count(), avoidance->second.count, avoidance->second.expected});
      }
      if (index < 0 && test_.pOf(strength) > kSignificance) continue;
      if (index >= 0 && !kinds_[row]) continue;
      addTo(found, row, index);
      found.adjustedP.push_back(test_.pOf(strength));
      weakness.push_back(deviations_[row].weakness());
    }
    found.mined.space.setViews({options_.view()});
    found.order = ascendingOrder(weakness);
    co_return found;
  }

 private:
  struct Overlaps {
    double count, expected, strength;
  };

  double shareBefore(std::size_t copy) const { return static_cast<double>(copy) / static_cast<double>(copies_.size()); }
  Job<Dataset> copyAt(std::size_t at) const {
    return model_.copy(copies_[at].first, copies_[at].second).within(shareBefore(at), shareBefore(at));
  }
  /// Call this for each pattern that is scored.
  bool isStepOver() { return pace_.isDueAfter(20.0 * columns_); }

  static std::vector<float> inEachCopy(const std::vector<std::vector<float>>& table, int row) {
    std::vector<float> values(table.size());
    std::ranges::transform(table, values.begin(), [&](const std::vector<float>& copy) { return copy[row]; });
    return values;
  }

  /// Support is measured in the pattern's own instances, so that a score means the same for long and brief ones. This
  /// returns that unit too.
  std::pair<Deviation, double> addAmounts(MaxTest& test, int row, double leastUnit) const {
    const std::vector<float> counts = inEachCopy(counts_, row);
    std::vector<float> amounts = inEachCopy(supports_, row);
    if (sumOf(amounts) == 0) return {{}, 1};
    const double unit = std::max(leastUnit, sumOf(amounts) / sumOf(counts));
    for (float& amount : amounts) amount = static_cast<float>(amount / unit);
    return {test.add(amounts, counts), unit};
  }

  /// A lack of overlap is spread over up to nine patterns, each too thin to show it, so they are also tested together.
  void scoreAvoidance(std::span<const int> rows) {
    std::vector<float> counts(columns_);
    for (const int row : rows) std::ranges::transform(counts, inEachCopy(counts_, row), counts.begin(), std::plus());
    const Deviation all = test_.add(counts, counts, MaxTest::Tails::lower);
    const int shortest = std::ranges::min(rows, {}, [&](int row) { return deviations_[row].score; });
    avoidances_[shortest] = {counts[0], all.expected, all.strength};
  }

  /// `index` is the pattern's among those mined from the data, or -1.
  void addTo(Surprises& found, int row, int index) const {
    // For the interval, instances that add unequal supports count as fewer equal ones (Kish's effective sample size).
    const PatternTotal& total = inData_[row];
    MaxTest alone(options_.copies);
    const auto [deviation, unit] = addAmounts(alone, row, total.squares > 0 ? total.squares / total.meanSupport : 0);
    found.mined.space.patterns.add(space_.patterns[row]);
    found.mined.frequentIn.push_back(index < 0 ? 0 : mined_.frequentIn[index]);
    found.mined.presentIn.push_back(index < 0 ? total.presentIn : mined_.presentIn[index]);
    found.mined.meanSupport.push_back(index < 0 ? total.meanSupport : mined_.meanSupport[index]);
    found.count.push_back(total.instances);
    const std::vector<float> counts = inEachCopy(counts_, row);
    found.expectedCount.push_back(sumOf(std::span(counts).subspan(1)) / options_.copies);
    found.expectedSupport.push_back(deviation.expected * unit);
    found.score.push_back(deviations_[row].score);
    // The part beyond chance varies at least as a Poisson count does, however little the copies vary.
    const double root = std::sqrt(total.meanSupport / unit);
    const double beyond = root * root > deviation.expected ? 1 - deviation.expected / (root * root) : 0;
    const double variance = deviation.spread * deviation.spread;
    const double reach = 1.96 * std::sqrt(std::max(variance, std::lerp(variance, 0.25, beyond)));
    found.ratioLow.push_back(std::pow(std::max(0.0, root - reach), 2) / deviation.expected);
    found.ratioHigh.push_back(std::pow(root + reach, 2) / deviation.expected);
  }

  const Dataset& dataset_;
  const ChanceOptions& options_;
  int columns_;
  MinedPatterns mined_;
  FeatureSpace space_;
  NullModel model_;
  std::vector<std::pair<CopyKind, int>> copies_;
  /// For each pattern of the space.
  std::vector<std::optional<CopyKind>> kinds_;
  std::vector<PatternTotal> inData_;
  std::vector<Deviation> deviations_;
  /// Copies × patterns.
  std::vector<std::vector<float>> supports_, counts_;
  /// By the row that stands for the pair.
  std::map<int, Overlaps> avoidances_;
  MaxTest test_;
  Pace pace_;
};

}  // namespace

OptionTable ChanceOptions::table() {
  return MiningOptions::table() +
         OptionTable{{"copies", &copies, "How many copies the null model makes. No p-value is below 1 / (copies + 1).",
                      Range::between(19, 9999)},
                     keepSchemeOption(keepScheme),
                     seedOption(seed)};
}

Job<Surprises> findSurprises(const Dataset& dataset, ChanceOptions options) {
  validate(options);
  MinedPatterns mined = co_await minePatterns(dataset, options).within(0, 0.01);
  const NullSettings settings{.keepScheme = options.keepScheme,
                              .tolerance = options.tolerance,
                              .window = options.window.value_or(mined.medianWindow.value_or(0)),
                              .seed = options.seed};
  NullModel model = co_await NullModel::fit(dataset, settings).within(0.01, 0.01);
  SurpriseTest test(dataset, options, std::move(mined), std::move(model));
  co_await test.gatherPatterns().within(0.01, 0.4);
  co_await test.measure().within(0.4, 1);
  co_await test.score().within(1, 1);
  co_return co_await test.result().within(1, 1);
}

}  // namespace tempolearn
