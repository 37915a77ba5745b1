#include "tempolearn/recognition/training/tuning.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "tempolearn/numerics/dense.h"
#include "tempolearn/numerics/gram.h"
#include "tempolearn/recognition/training/classifier_fitting.h"
#include "tempolearn/recognition/training/holdout.h"
#include "tempolearn/recognition/training/search.h"

namespace tempolearn {
namespace {

/// The search is cubic in the number of recordings, so it looks at no more than these.
constexpr int kMostSearched = 600;
constexpr int kMostFeatures = 40000;
/// For features whose variances add up to 1. The search starts from the first.
constexpr std::array kRidges = {0.35, 0.07, 1.4};
/// θ drops the features whose weights would be below this share of the typical weight.
constexpr double kSlightWeight = 0.2;

/// A share of each class, and always two classes.
std::vector<int> sampleRecordings(const Dataset& recordings, int seed) {
  const Folds slices = makeFolds(recordings.label, {}, (recordings.recordingCount() - 1) / kMostSearched + 1, seed);
  std::vector<int> sample = slices.test(0);
  const auto differs = [&](int label) { return label != recordings.label[sample[0]]; };
  const int other = std::ranges::find_if(recordings.label, differs) - recordings.label.begin();
  if (slices.foldOf[other] != 0) sample.push_back(other);
  return sample;
}

RidgeValidation validationOn(const Dataset& recordings, const RecognizerOptions& options) {
  // More folds give a steadier verdict, and are affordable for small data.
  const int folds = std::clamp(1200 / recordings.recordingCount(), 3, 6);
  return {recordings, makeInnerFolds(recordings, folds, options.seed), options.isTuned()};
}

/// The options, and what they make of one training set.
struct Tuner {
  const TrainingSet& set;
  const RecognizerOptions& options;
  const ClassifierInput& all = set.examples;
  /// That of Ω. With intercepts the classes' weights add up to 0.
  int rank = all.recordings.labels.size() - options.isTuned();
  bool isLarge = all.features.rows() > kMostSearched;

  /// When Ω is even, every column of W has the ridge γ + λ × rank.
  double ridgeOf(const MultiTaskOptions& penalties) const { return 2 * (penalties.gamma + penalties.lambda * rank); }

  /// The user's penalties, and for the others those that shrink as much as this ridge, half of it each.
  MultiTaskOptions penaltiesLike(double ridge, double typicalWeight = 0) const {
    const double half = ridge / 4;
    const double gamma = options.model == ModelName::gl ? 2 * half : half;
    const double theta = kSlightWeight * ridge * typicalWeight;
    return penaltiesOf({options.model, options.penalties.over({half / rank, gamma, theta, options.solving})});
  }

  bool choosesRidge() const { return !options.penalties.lambda && !options.penalties.gamma; }

  Job<SearchResult> search(const FeatureBlocks& blocks, const ClassifierInput& part, const SparseMatrix& byFeature,
                           const FeatureStatistics& statistics) const {
    const double given = ridgeOf(penaltiesLike(kRidges[0]));
    const SearchSpace space{blocks, choosesRidge() ? std::span<const double>(kRidges) : std::span(&given, 1),
                            !options.maxSize};
    const RidgeValidation validation = validationOn(part.recordings, options);
    co_return co_await searchSettings(byFeature, statistics, validation, space);
  }

  Job<Tuning> keepAndCalibrate(Tuning tuning, SparseMatrix byFeature) const {
    tuning.weights.assign(all.features.columns, 1);
    tuning.penalties = penaltiesOf({options.model, options.penalties.over({.solving = options.solving})});
    if (isLarge) {
      byFeature = {};
      Holdout holdout(all, options.seed);
      holdout.prepare(tuning.weights, false);
      tuning.verdict = judge(co_await holdout.score(tuning.penalties), holdout.testedLabels());
      co_return tuning;
    }
    const RidgeValidation validation = validationOn(all.recordings, options);
    const double ridge = ridgeOf(tuning.penalties);
    std::vector<RidgeTrial> trials = validation.startTrials({&ridge, 1});
    tuning.gram = co_await sumOuterProducts(byFeature);
    co_await validation.testAll(tuning.gram, trials).within(1, 1);
    tuning.verdict = judge(trials[0].scores, validation.folds().testable);
    co_return tuning;
  }

  /// The best ridge and the size of the scores both change with the number of recordings, so a sample cannot tell
  /// them. This lowers the ridge for as long as that leads, and returns it.
  Job<double> refineRidge(Holdout& holdout, double sampleRidge, double typicalWeight, Verdict& verdict) const {
    double ridge = sampleRidge * (choosesRidge() ? std::sqrt(1.0 * all.features.rows() / kMostSearched) : 1);
    Matrix scores = co_await holdout.score(penaltiesLike(ridge, typicalWeight)).within(0, 0.5);
    const std::span<const int> labels = holdout.testedLabels();
    while (choosesRidge() && ridge > sampleRidge) {
      Matrix next = co_await holdout.score(penaltiesLike(ridge / 4, typicalWeight)).within(0.5, 0.5);
      if (judge(next, labels).leadOver(judge(scores, labels)) <= 0) break;
      scores = std::move(next);
      ridge /= 4;
    }
    verdict = judgeWithOffsets(scores, labels);
    co_return ridge;
  }

  Job<Tuning> choose(Tuning tuning, SparseMatrix byFeature) const {
    const FeatureBlocks blocks(set.space);
    std::optional<Holdout> holdout;
    FeatureStatistics withoutHoldout;
    ClassifierInput sample;
    if (isLarge) {
      const std::vector<int> known = holdout.emplace(all, options.seed).knownLabels();
      withoutHoldout = co_await measureFeatures(byFeature, known).within(0, 0);
      sample = selectRows(all, sampleRecordings(all.recordings, options.seed));
      byFeature = transposed(sample.features);
    }
    const double searching = isLarge ? 0.3 : 1;
    SearchResult best =
        co_await search(blocks, isLarge ? sample : all, byFeature, tuning.statistics).within(0, searching);

    const auto weightsBy = [&](const FeatureStatistics& statistics) {
      std::vector<double> weights = evenWeights(statistics, blocks, best.shares, best.isLevelled);
      if (best.focus > 0) {
        for (double& weight : weights) weight *= 1 - best.focus;
        addScaled(weights, best.focus, relevanceWeights(statistics, blocks, best.shares));
      }
      dropSlightFeatures(weights, statistics, kMostFeatures);
      return weights;
    };
    tuning.weights = weightsBy(tuning.statistics);
    tuning.focus = best.focus;
    const double features = tuning.weights.size() - std::ranges::count(tuning.weights, 0.0);
    const double typicalWeight = std::sqrt(std::max(0.0, best.trial.squaredWeights) / std::max(1.0, features));
    double ridge = choosesRidge() ? best.trial.ridge : kRidges[0];
    if (isLarge) {
      holdout->prepare(weightsBy(withoutHoldout), true);
      ridge = co_await refineRidge(*holdout, ridge, typicalWeight, tuning.verdict).within(searching, 1);
    } else {
      tuning.verdict = std::move(best.verdict);
      tuning.gram = std::move(best.gram);
    }
    tuning.penalties = penaltiesLike(ridge, typicalWeight);
    co_return tuning;
  }
};

}  // namespace

Job<Tuning> tune(const TrainingSet& set, const RecognizerOptions& options) {
  SparseMatrix byFeature = transposed(set.examples.features);
  Tuning tuning;
  tuning.statistics = co_await measureFeatures(byFeature, set.examples.recordings.label).within(0, 0);
  const Tuner tuner{set, options};
  if (options.isTuned()) co_return co_await tuner.choose(std::move(tuning), std::move(byFeature));
  co_return co_await tuner.keepAndCalibrate(std::move(tuning), std::move(byFeature));
}

}  // namespace tempolearn
