#include "tempolearn/recognition/training/tuning.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "tempolearn/common/lists.h"
#include "tempolearn/common/order.h"
#include "tempolearn/data/copies.h"
#include "tempolearn/data/sorting.h"
#include "tempolearn/recognition/training/hill_climbing.h"

namespace tempolearn {
namespace {

/// Where tuning starts, for features whose variances add up to 1, and the ratio of one ridge tried to the next.
constexpr double kFirstRidge = 0.3, kRidgeStep = 4;
/// Beside 1 for each larger size. Single actions are few, and would otherwise each count for too much.
constexpr double kShareOfActions = 0.15;
/// Of the variance, for a kind of statistic that is added.
constexpr double kShareOfStatistics = 0.25;
/// Where there are too many recordings for Gram matrices, blocks are chosen on this many.
constexpr int kTuningSample = 600;
/// The numbers of patterns to try keeping, and to try by relevance. In signals no single pattern tells all.
constexpr std::array kKeptCounts = {10, 30, 100, 300, 1000};
constexpr std::array kRelevantCounts = {10, 100};
/// Fewer patterns than this for each class may validate as well, but leave no room for one to be missed.
constexpr int kLeastKeptPerClass = 4;
/// Features × (classes + 6), which keeps a saved model within about 150 KB gzipped for up to about ten classes.
/// The features of signals are dense, and their counts pack less well.
constexpr int kMostSavedNumbers = 78000, kMostSavedNumbersOfSignals = 60000, kFewestAllowedFeatures = 2500;
/// θ drops the features whose weights would be below this share of the typical weight.
constexpr double kSlightWeight = 0.2;

using Changes = std::vector<Change<Candidate>>;

/// Returns false if no block has a share.
bool normalizeShares(std::vector<double>& shares) {
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share /= total > 0 ? total : 1;
  return total > 0;
}

/// The options, and what they make of one training set.
struct Tuner {
  const RecognizerOptions& options;
  FeatureLayout layout;
  int classes;

  /// That of Ω. With intercepts the classes' weights add up to 0.
  int rank() const { return classes - options.isTuned(); }
  bool choosesRidge() const { return !options.penalties.lambda && !options.penalties.gamma; }

  /// When Ω is even, every column of W has the ridge γ + λ × rank.
  double ridgeOf(const MultiTaskOptions& penalties) const { return 2 * (penalties.gamma + penalties.lambda * rank()); }

  /// The user's penalties, and for the others those that shrink as much as this ridge, half of it each.
  MultiTaskOptions penaltiesLike(double ridge, double typicalWeight = 0) const {
    const double half = ridge / 4;
    const double gamma = options.model == ModelName::gl ? 2 * half : half;
    const double theta = kSlightWeight * ridge * typicalWeight;
    return penaltiesOf({options.model, options.penalties.over({half / rank(), gamma, theta, options.solving})});
  }

  Candidate start() const {
    Candidate candidate{.ridge = choosesRidge() ? kFirstRidge : ridgeOf(penaltiesLike(kFirstRidge))};
    for (const FeatureBlock& block : layout.blocks) {
      candidate.shares.push_back(block.size == 1 ? kShareOfActions : block.isOfPatterns());
    }
    normalizeShares(candidate.shares);
    const int numbers = options.isFromSignals ? kMostSavedNumbersOfSignals : kMostSavedNumbers;
    const int forSize = std::max(kFewestAllowedFeatures, numbers / (classes + 6));
    candidate.mostKept = options.keptPatterns.value_or(kKeptCounts.back());
    candidate.mostFeatures = options.keptPatterns ? layout.blockOf.size() : forSize;
    return candidate;
  }

  Changes ridgeChanges() const {
    Changes changes;
    for (const double factor : {1 / kRidgeStep, kRidgeStep}) {
      if (!choosesRidge()) break;
      changes.emplace_back([factor](Candidate& candidate, const ValidationScore& score) {
        candidate.ridge *= factor;
        return ifItCanGain(score);
      });
    }
    return changes;
  }

  template <class Test>
  Change<Candidate> dropping(Test isDropped, std::optional<Scaling> scaling = {}) const {
    return [=, this](Candidate& candidate, const ValidationScore& score) {
      for (int block = 0; block < layout.blocks.size(); ++block) {
        const FeatureBlock& own = layout.blocks[block];
        if (own.isOfPatterns() && isDropped(own)) candidate.shares[block] = 0;
      }
      candidate.scaling = scaling.value_or(candidate.scaling);
      return normalizeShares(candidate.shares) ? ifItCanGain(score) : std::nullopt;
    };
  }

  static Change<Candidate> adding(int block) {
    return [block](Candidate& candidate, const ValidationScore& score) {
      candidate.shares[block] = kShareOfStatistics / (1 - kShareOfStatistics);
      normalizeShares(candidate.shares);
      return ifItCanGain(score);
    };
  }

  Changes blockChanges() const {
    Changes changes;
    // The paper's features alone: where they are best, the other views only add noise.
    const auto isNotPlain = [this](FeatureBlock block) { return block.source != layout.plainWindow; };
    if (layout.plainWindow >= 0) changes.push_back(dropping(isNotPlain, Scaling::proportional));
    for (int size = options.maxSize ? 0 : 3; size > 1; --size) {
      changes.push_back(dropping([size](FeatureBlock block) { return block.size >= size; }));
    }
    changes.push_back(dropping([](FeatureBlock block) { return block.size == 1; }));
    for (int block = 0; block < layout.blocks.size(); ++block) {
      const FeatureBlock own = layout.blocks[block];
      if (!own.isOfPatterns()) changes.push_back(adding(block));
      if (own.size == 1) changes.push_back(dropping([own](FeatureBlock other) { return other.source == own.source; }));
    }
    return changes;
  }

  /// The first count that is as good as all features is kept, and then the next for as long as that is clearly better.
  Changes sizeChanges() const {
    std::vector<int> counts;
    for (const int count : kKeptCounts) {
      if (count >= kLeastKeptPerClass * classes && count < kKeptCounts.back()) counts.push_back(count);
    }
    counts.push_back(kKeptCounts.back());
    if (options.keptPatterns) counts = {*options.keptPatterns};
    Changes changes;
    for (int at = 0; at < counts.size(); ++at) {
      changes.emplace_back([counts, at](Candidate& candidate, const ValidationScore& score) -> std::optional<Keep> {
        const int before = std::exchange(candidate.kept, counts[at]);
        if (before == 0) return at + 1 == counts.size() ? Keep::always : Keep::ifAsGood;
        return before == counts[at - 1] ? ifItCanGain(score) : std::nullopt;
      });
    }
    // Few patterns cost little to rank, so there even a faultless candidate is tried for a wider margin.
    const bool isCheap = layout.reasonCount <= kKeptCounts.back();
    for (const int count : kRelevantCounts) {
      if (options.isFromSignals) break;
      changes.emplace_back(
          [isCheap, count = std::min(count, counts.back())](Candidate& candidate, const ValidationScore& score) {
            candidate.kept = count;
            candidate.ranking = Ranking::relevance;
            return isCheap ? Keep::ifClearlyBetter : ifItCanGain(score);
          });
    }
    return changes;
  }
};

Job<Validated<Candidate>> climbWith(Validator& validator, Candidate start, const std::vector<Changes>& lists) {
  Changes changes;
  for (const Changes& list : lists) changes.insert(changes.end(), list.begin(), list.end());
  return climb<Candidate>(std::move(start), std::move(changes),
                          [&validator](const Candidate& candidate) { return validator.validate(candidate); });
}

Selection inOrderOfFeatures(const Selection& selection) {
  const std::vector<int> order =
      ascendingOrder(std::vector<double>(selection.features.begin(), selection.features.end()));
  return {gather(selection.features, order), gather(selection.weights, order)};
}

}  // namespace

Labelling labellingOf(const FeatureTable& table) {
  const Dataset& recordings = table.recordings;
  Labelling labelling{static_cast<int>(recordings.labels.size()), recordings.label, recordings.group,
                      originalsOf(recordings)};
  for (int copy = table.summary.recordings; copy < labelling.size(); ++copy) {
    labelling.originals[copy] = labelling.originals[copy % table.summary.recordings];
  }
  return labelling;
}

Job<Tuning> tune(const FeatureTable& table, const RecognizerOptions& options) {
  const Labelling labelling = labellingOf(table);
  const Tuner tuner{options, FeatureLayout(table.space, table.statistics), labelling.classes};
  Validator validator(table.byFeature, tuner.layout, labelling, options.seed);
  Tuning tuning{.offsets = std::vector<double>(labelling.classes)};
  if (!options.isTuned()) {
    tuning.selection = {indicesBelow(table.byFeature.rows()), std::vector<double>(table.byFeature.rows(), 1)};
    tuning.penalties = penaltiesOf({options.model, options.penalties.over({.solving = options.solving})});
    const Candidate asGiven{std::vector<double>(tuner.layout.blocks.size(), 1), Scaling::none,
                            tuner.ridgeOf(tuning.penalties)};
    tuning.inverseTemperature = (co_await validator.validate(asGiven)).inverseTemperature;
    co_return tuning;
  }

  Candidate start = tuner.start();
  std::vector<Changes> changes = {tuner.ridgeChanges(), tuner.blockChanges()};
  double done = 0;
  if (labelling.size() > Validator::kMostForGram) {
    const std::vector<int> sample = labelling.sample(kTuningSample, options.seed);
    const SparseMatrix sampled = selectColumns(table.byFeature, sample);
    Validator onSample(sampled, tuner.layout, labelling.select(sample), options.seed);
    start = (co_await climbWith(onSample, start, changes).within(0, done = 0.3)).setting;
    // The best ridge grows with the number of recordings, but more slowly.
    if (tuner.choosesRidge()) start.ridge *= std::sqrt(1.0 * labelling.size() / kTuningSample);
    changes.pop_back();
  }
  changes.push_back(tuner.sizeChanges());
  Validated<Candidate> best = co_await climbWith(validator, start, changes).within(done, 1);

  tuning.selection = inOrderOfFeatures(co_await validator.select(best.setting).within(1, 1));
  tuning.focus = best.setting.ranking == Ranking::relevance;
  tuning.offsets = liftRareClasses(best.score, validator.testedLabels());
  tuning.inverseTemperature = best.score.inverseTemperature;
  const double features = std::max<double>(1, tuning.selection.features.size());
  const double typicalWeight = std::sqrt(std::max(0.0, best.score.squaredWeights) / features);
  tuning.penalties = tuner.penaltiesLike(tuner.choosesRidge() ? best.setting.ridge : kFirstRidge, typicalWeight);
  co_return tuning;
}

}  // namespace tempolearn
