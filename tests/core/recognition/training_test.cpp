#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "tempolearn/common/lists.h"
#include "tempolearn/common/random.h"
#include "tempolearn/evaluation/scores.h"
#include "tempolearn/numerics/gram.h"
#include "tempolearn/numerics/matrices.h"
#include "tempolearn/recognition/training/calibration.h"
#include "tempolearn/recognition/training/relevance.h"
#include "tempolearn/recognition/training/trainer.h"
#include "tempolearn/simulation/kitchen.h"

namespace tempolearn {
namespace {

/// Each value that is not 0, under a name that does not depend on how actions or patterns are numbered.
std::vector<std::pair<std::string, double>> namedValues(const TrainingSet& set) {
  std::vector<std::pair<std::string, double>> values;
  const SparseMatrix& features = set.examples.features;
  for (int at = 0; at < features.values.size(); ++at) {
    const PatternCodes pattern = set.space.patterns[set.space.patternOf(features.indices[at])];
    std::string name = std::to_string(set.space.viewOf(features.indices[at]));
    for (int later = 0; later < pattern.size(); ++later) {
      name += set.space.actions[pattern.action(later)];
      for (int earlier = 0; earlier < later; ++earlier) name += nameOf(pattern.relation(earlier, later));
    }
    values.emplace_back(name, features.values[at]);
  }
  return values;
}

TEST(TrainingSets, GiveEachFoldTheFeaturesOfItsTrainingPartAlone) {
  const Dataset kitchen = simulateKitchen({.people = 1, .runs = 2});
  const Folds folds = makeFolds(kitchen.label, {}, 3, 1);
  RecognizerOptions tight{.maxSize = 2};
  tight.mining.maxPatterns = 300;
  for (const RecognizerOptions& options : {tight, RecognizerOptions::paper()}) {
    TrainingSets shared(kitchen, options);
    for (int fold = 0; fold < folds.count; ++fold) {
      const Dataset part = selectRecordings(kitchen, folds.training(fold));
      std::vector<int> all(part.recordingCount());
      std::iota(all.begin(), all.end(), 0);
      const TrainingSet alone = TrainingSets(part, options).of(all).result();
      const TrainingSet set = shared.of(folds.training(fold)).result();
      EXPECT_EQ(set.summary.thresholds, alone.summary.thresholds);
      EXPECT_EQ(set.summary.minedPatterns, alone.summary.minedPatterns);
      EXPECT_EQ(set.examples.features.offsets, alone.examples.features.offsets);
      EXPECT_TRUE(namedValues(set) == namedValues(alone));
    }
  }
}

TEST(Trainer, RecognisesRecordingsThatItHasNotSeen) {
  const Recognizer recognizer = trainRecognizer(simulateKitchen({.people = 2, .runs = 2}), {.maxSize = 2}).result();
  const Dataset others = simulateKitchen({.seed = 2, .people = 2, .runs = 2});
  const std::vector<int> answers = recognizer.recognize(others).result().labels;
  // Chance is 0.2.
  EXPECT_GT(scoreClassification(others.label, answers, others.labels.size()).accuracy, 0.75);
}

TEST(Gram, EqualsThePlainSumForSparseAndDenseRows) {
  Random random(1);
  Matrix x = Matrix::zeros(600, 70);
  std::vector<double> weights;
  for (int row = 0; row < x.rows; ++row) {
    const double density = std::pow(random.uniform(), 3);
    for (double& value : x.row(row)) value = random.chance(density) ? random.uniform() : 0;
    weights.push_back(random.below(3));
  }
  const SparseMatrix sparse = sparseFrom(x);
  const Matrix exact = sumOuterProducts(sparse).result();
  std::vector<int> rows = indicesBelow(x.rows);
  random.shuffle(rows);
  SymmetricMatrix<float> rough(x.columns);
  addOuterProducts(sparse, std::span(rows).first(20), std::span(weights).first(20), rough).result();
  addOuterProducts(sparse, std::span(rows).subspan(20), std::span(weights).subspan(20), rough).result();
  for (int first = 0; first < x.columns; ++first) {
    for (int second = 0; second < x.columns; ++second) {
      double sum = 0, weighted = 0;
      for (int at = 0; at < x.rows; ++at) {
        sum += x(at, first) * x(at, second);
        weighted += weights[at] * x(rows[at], first) * x(rows[at], second);
      }
      ASSERT_NEAR(exact(first, second), sum, 1e-12 * sum);
      ASSERT_NEAR(rough(first, second), weighted, 1e-6 * weighted);
    }
  }
}

TEST(Relevance, IsTheShareOfVarianceBetweenTheClassesOfTheFittedRecordings) {
  Random random(1);
  Labelling labelling{6};
  std::vector<Split> splits(3);
  Matrix byFeature = Matrix::zeros(40, 90);
  for (int recording = 0; recording < byFeature.columns; ++recording) {
    labelling.labels.push_back(random.below(labelling.classes));
    const int testedIn = random.below(4);
    for (int split = 0; split < 3; ++split)
      (split == testedIn ? splits[split].tested : splits[split].fitted).push_back(recording);
    for (int feature = 0; feature < byFeature.rows; ++feature)
      byFeature(feature, recording) = random.chance(feature * feature / 1600.0) ? random.uniform() : 0;
  }
  const std::vector<double> weights(byFeature.rows, 1);
  const Matrix relevances = relevancesOf(sparseFrom(byFeature), weights, labelling, splits).result();
  for (int split = 0; split < 3; ++split) {
    const std::vector<int>& fitted = splits[split].fitted;
    for (int feature = 0; feature < byFeature.rows; ++feature) {
      std::vector<double> sums(labelling.classes), sizes(labelling.classes);
      double mean = 0, total = 0, between = 0;
      for (const int recording : fitted) {
        sums[labelling.labels[recording]] += byFeature(feature, recording);
        ++sizes[labelling.labels[recording]];
        mean += byFeature(feature, recording) / fitted.size();
      }
      for (const int recording : fitted) {
        total += std::pow(byFeature(feature, recording) - mean, 2);
        between += std::pow(sums[labelling.labels[recording]] / sizes[labelling.labels[recording]] - mean, 2);
      }
      ASSERT_NEAR(relevances(split, feature), total > 0 ? between / total : 0, 1e-6);
    }
  }
}

TEST(Calibration, FindsTheInverseTemperatureThatDrewTheLabels) {
  Random random(1);
  Matrix scores = Matrix::zeros(4000, 3);
  std::vector<int> labels;
  for (int row = 0; row < scores.rows; ++row) {
    for (double& score : scores.row(row)) score = random.uniform();
    std::vector<double> chances(scores.row(row).begin(), scores.row(row).end());
    for (double& chance : chances) chance = std::exp(5 * chance);
    labels.push_back(random.weighted(chances));
  }
  EXPECT_NEAR(calibratedInverseTemperature(scores, labels), 5, 0.3);
}

}  // namespace
}  // namespace tempolearn
