#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/common/random.h"
#include "tempolearn/recognition/baselines/crf_training.h"
#include "tempolearn/recognition/baselines/hmm_training.h"
#include "tempolearn/recognition/baselines/network_search.h"
#include "tempolearn/recognition/model/classifier_loading.h"
#include "tempolearn/recognition/training/classifier_fitting.h"
#include "tests/core/fixtures/sklearn.h"

namespace tempolearn::baselines {
namespace {

using Rows = std::vector<std::vector<double>>;

ClassifierInput examplesOf(const Rows& rows, const std::vector<double>& labels = {}) {
  ClassifierInput examples;
  examples.recordings.labels = {"a", "b", "c"};
  examples.recordings.recordings.resize(rows.size());
  examples.recordings.label.assign(labels.begin(), labels.end());
  examples.features.columns = rows[0].size();
  for (const std::vector<double>& row : rows) {
    for (int column = 0; column < row.size(); ++column) {
      if (row[column] != 0) examples.features.add(column, row[column]);
    }
    examples.features.endRow();
  }
  return examples;
}

void expectScores(const ClassifierInput& training, const ClassifierSettings& settings, const Rows& expected,
                  double within) {
  const Matrix scores = fitClassifier(training, settings).result()->scores(examplesOf(sklearn::kTestRows));
  for (int row = 0; row < expected.size(); ++row) {
    for (int label = 0; label < 3; ++label) EXPECT_NEAR(scores(row, label), expected[row][label], within);
  }
}

TEST(Baselines, AgreeWithScikitLearn) {
  const ClassifierInput training = examplesOf(sklearn::kTrainingRows, sklearn::kLabels);
  expectScores(training, {.model = ModelName::svm, .baseline = {.cost = sklearn::kCost}}, sklearn::kSvm, 0.01);
  expectScores(training, {.model = ModelName::knn}, sklearn::kKnn, 1e-8);
  const MultiTaskOptions penalties{
      .gamma = sklearn::kGamma, .theta = sklearn::kTheta, .solving = {.optimalityGap = 1e-7}};
  expectScores(training, {ModelName::lasso, penalties}, sklearn::kLasso, 1e-3);
  expectScores(training, {ModelName::gl, penalties}, sklearn::kGroupLasso, 1e-3);
}

TEST(Baselines, SvmSolvesTheSameProblemWithTooManyRowsForAGramMatrix) {
  constexpr int kCopies = 70;
  Rows rows;
  std::vector<double> labels;
  for (int copy = 0; copy < kCopies; ++copy) {
    rows.insert(rows.end(), sklearn::kTrainingRows.begin(), sklearn::kTrainingRows.end());
    labels.insert(labels.end(), sklearn::kLabels.begin(), sklearn::kLabels.end());
  }
  expectScores(examplesOf(rows, labels), {.model = ModelName::svm, .baseline = {.cost = sklearn::kCost / kCopies}},
               sklearn::kSvm, 0.02);
}

TEST(Baselines, KnnGivesATiedVoteToTheNearerNeighbour) {
  const ClassifierInput training = examplesOf({{1}, {4}, {9}}, {0, 1, 2});
  const Matrix scores = fitClassifier(training, {.model = ModelName::knn}).result()->scores(examplesOf({{3}}));
  EXPECT_GT(scores(0, 1), scores(0, 0));
  EXPECT_GT(scores(0, 0), scores(0, 2));
}

const std::vector<Rows> kThreeShapes = {{{0, 2}, {3, 5}, {6, 8}}, {{6, 8}, {3, 5}, {0, 2}}, {{0, 9}, {2, 4}, {5, 7}}};

/// Three classes with the same three actions, which differ only in how they lie in time. The features are the times.
ClassifierInput arrangements(int count, int seed, const std::vector<Rows>& shapes = kThreeShapes) {
  Random random(seed);
  IntervalTable table{.actions = {"x", "y", "z"}, .labels = {"a", "b", "c"}};
  Rows times(count);
  for (int recording = 0; recording < count; ++recording) {
    table.recordings.push_back(std::to_string(1000 + recording));
    table.label.push_back(recording % 3);
    for (int action = 0; action < 3; ++action) {
      const std::vector<double>& span = shapes[recording % shapes.size()][action];
      table.recording.push_back(recording);
      table.action.push_back(action);
      table.start.push_back(times[recording].emplace_back(span[0] + random.uniform(0, 0.9)));
      table.end.push_back(times[recording].emplace_back(span[1] + random.uniform(0, 0.9)));
    }
  }
  return {buildDataset(table), examplesOf(times).features};
}

constexpr ClassifierShape kArrangementShape = {3, 6, 3};
constexpr std::array kBaselines = {ModelName::svm, ModelName::knn, ModelName::lasso,
                                   ModelName::hmm, ModelName::crf, ModelName::itbn};

TEST(Baselines, LearnArrangementsAndLoadWhatTheySaved) {
  const ClassifierInput training = arrangements(30, 1);
  const ClassifierInput test = arrangements(12, 2);
  for (const ModelName model : kBaselines) {
    SCOPED_TRACE(nameOf(model));
    const ClassifierPointer classifier = fitClassifier(training, {.model = model}).result();
    const Matrix scores = classifier->scores(test);
    for (int row = 0; row < scores.rows; ++row) {
      EXPECT_EQ(std::ranges::max_element(scores.row(row)) - scores.row(row).begin(), row % 3);
    }
    EXPECT_EQ(loadClassifier(model, classifier->save(), kArrangementShape)->scores(test).values, scores.values);
  }
}

TEST(Baselines, CopeWithEmptyRecordings) {
  IntervalTable table{.recordings = {"1", "2", "3"}, .actions = {"x"}, .labels = {"a", "b"}, .label = {0, 1, 1}};
  table.recording = {1};
  table.action = {0};
  table.start = table.end = {5};
  const ClassifierInput examples{buildDataset(table), examplesOf({{0}, {0}, {0}}).features};
  for (const ModelName model : kBaselines) {
    const Matrix scores = fitClassifier(examples, {.model = model}).result()->scores(examples);
    EXPECT_NO_THROW(requireMatrix(scores, 3, 2)) << nameOf(model);
  }
}

/// The sanitizers catch any read out of bounds by a model that got through.
TEST(Baselines, RefuseOrSurviveDamagedModels) {
  const ClassifierInput examples = arrangements(12, 1);
  const std::vector<double> badValues = {-1, 0, 0.5, 1, 3, 1e9, kMissing};
  Random random(1);
  for (const ModelName model : kBaselines) {
    const SavedClassifier whole = fitClassifier(examples, {.model = model}).result()->save();
    EXPECT_THROW(loadClassifier(model, {}, kArrangementShape), Error);
    EXPECT_THROW(loadClassifier(model, whole, {2, 6, 3}), Error);
    for (int trial = 0; trial < 200; ++trial) {
      SavedClassifier saved = whole;
      Matrix& matrix = saved.matrices[random.below(saved.matrices.size())];
      if (trial % 8 == 0 || matrix.values.empty()) {
        (random.chance(0.5) ? matrix.rows : matrix.columns) += random.between(-2, 2);
      } else if (saved.examples && trial % 2 == 0) {
        std::vector<int>& indices = random.chance(0.5) ? saved.examples->offsets : saved.examples->indices;
        indices[random.below(indices.size())] = random.between(-2, 50);
      } else {
        matrix.values[random.below(matrix.values.size())] = random.pick(badValues);
      }
      ClassifierPointer loaded;
      try {
        loaded = loadClassifier(model, saved, kArrangementShape);
      } catch (const Error& error) {
        EXPECT_EQ(error.code(), ErrorCode::invalidModel);
        continue;
      }
      EXPECT_NO_THROW(requireMatrix(loaded->scores(examples), 12, 3)) << nameOf(model);
    }
  }
}

/// The sum of `weightOf` over every path.
template <class WeightOf>
double sumOverPaths(int steps, int states, const WeightOf& weightOf) {
  double total = 0;
  for (int code = 0; code < std::pow(states, steps); ++code) {
    std::vector<int> path;
    for (int rest = code; path.size() < steps; rest /= states) path.push_back(rest % states);
    total += weightOf(path);
  }
  return total;
}

TEST(Hmm, ReadsStartsAndEndsInOrderOfTime) {
  IntervalTable table{.recordings = {"r"}, .actions = {"x", "y", "z"}, .recording = {0, 0, 0}, .action = {0, 1, 2}};
  table.start = {0, 2, 2};
  table.end = {2, 2, 3};
  EXPECT_EQ(eventSymbols(buildDataset(table), 0), (std::vector{0, 1, 2, 4, 3, 5}));
}

TEST(Hmm, LikelihoodAgreesWithEnumeration) {
  const ClassifierInput test = arrangements(2, 2);
  const ClassifierPointer classifier = fitHmm(arrangements(9, 1).recordings, 3).result();
  const std::vector<Matrix> saved = classifier->save().matrices;
  for (int row = 0; row < 2; ++row) {
    const std::vector<int> symbols = eventSymbols(test.recordings, row);
    for (int label = 0; label < 3; ++label) {
      const Matrix* hmm = &saved[1 + 3 * label];
      const double likelihood = sumOverPaths(symbols.size(), 3, [&](const std::vector<int>& path) {
        double weight = 1;
        for (int step = 0; step < path.size(); ++step) {
          weight *= step == 0 ? hmm[0](0, path[0]) : hmm[1](path[step - 1], path[step]);
          weight *= hmm[2](symbols[step], path[step]);
        }
        return weight;
      });
      EXPECT_NEAR(classifier->scores(test)(row, label), std::log(likelihood / 3), 1e-10);
    }
  }
}

TEST(Crf, LikelihoodAgreesWithEnumerationAndGradientWithFiniteDifferences) {
  constexpr int kClasses = 3;
  Random random(1);
  for (int length = 1; length <= 5; ++length) {
    CrfWeights weights = Matrix::zeros(kClasses + 1 + 4, kClasses);
    for (double& weight : weights.values) weight = random.normal();
    std::vector<CrfFeatures> steps(length);
    for (CrfFeatures& features : steps) {
      for (int& row : features) row = random.chance(0.2) ? -1 : random.between(kClasses + 1, weights.rows - 1);
    }
    const auto weightOf = [&](const std::vector<int>& path) {
      double sum = 0;
      for (int step = 0; step < length; ++step) {
        sum += weights(step == 0 ? kClasses : path[step - 1], path[step]);
        for (const int row : steps[step]) sum += row < 0 ? 0 : weights(row, path[step]);
      }
      return std::exp(sum);
    };
    const int label = length % kClasses;
    CrfWeights gradient = Matrix::zeros(weights.rows, kClasses);
    EXPECT_NEAR(crfLoss(weights, steps, label, gradient),
                -std::log(weightOf(std::vector(length, label)) / sumOverPaths(length, kClasses, weightOf)), 1e-10);

    CrfWeights unused = gradient;
    for (int at = 0; at < weights.values.size(); ++at) {
      const auto lossAt = [&](double change) {
        CrfWeights moved = weights;
        moved.values[at] += change;
        return crfLoss(moved, steps, label, unused);
      };
      EXPECT_NEAR(gradient.values[at], (lossAt(1e-5) - lossAt(-1e-5)) / 2e-5, 1e-7);
    }
  }
}

TEST(Crf, KeepsItsCommonestFeatures) {
  IntervalTable table{.recordings = {"r"}, .actions = {"x", "y"}, .recording = {0, 0, 0, 0}, .action = {0, 1, 1, 1}};
  table.start = table.end = {0, 1, 2, 3};
  const Dataset recordings = buildDataset(table);
  const double xBeforeY = 2 + 7 * 1 + static_cast<int>(Relation::before);
  const double yBeforeY = xBeforeY + 7 * 2;
  EXPECT_EQ(commonestCrfKeys(recordings, 9).result(), (std::vector<double>{0, 1, xBeforeY, yBeforeY}));
  EXPECT_EQ(commonestCrfKeys(recordings, 2).result(), (std::vector<double>{1, yBeforeY}));
}

TEST(Itbn, KnowsWhichRelationsCanHoldTogether) {
  using enum Relation;
  EXPECT_TRUE(canHoldTogether(before, before, before));
  EXPECT_FALSE(canHoldTogether(before, before, after));
  EXPECT_FALSE(canHoldTogether(contains, contains, overlaps));
  // [0, 5], [5, 5] and [5, 9], which Allen's table forbids.
  EXPECT_TRUE(canHoldTogether(finishedBy, starts, meets));
}

int linkCount(const Dataset& recordings) {
  int count = 0;
  for (const RelationNetwork& network : searchNetworks(recordings).result()) {
    for (const ActionNode& node : network) count += node.links.size();
  }
  return count;
}

TEST(Itbn, LeavesOutTheLinkThatWouldMakeItsRelationsInconsistent) {
  const auto linksFor = [](const std::vector<Rows>& shapes) {
    Dataset recordings = arrangements(600, 1, shapes).recordings;
    recordings.labels.resize(2);
    for (int at = 0; at < 600; ++at) recordings.label[at] = at % 2;
    return linkCount(recordings);
  };
  const std::vector<double> a = {0, 2}, b = {3, 5}, c = {6, 8};
  EXPECT_EQ(linksFor({{a, b, c}, {c, b, a}}), 6);
  // In one class x is usually before y, y before z and z before x; in the other, after.
  EXPECT_EQ(linksFor({{a, b, c}, {c, b, a}, {b, c, a}, {a, c, b}, {c, a, b}, {b, a, c}}), 4);
}

TEST(Itbn, LinksActionsOnlyWhereTheirRelationPaysForItself) {
  Dataset recordings = arrangements(90, 1).recordings;
  EXPECT_GE(linkCount(recordings), 6);
  // Now every class has the same mix of arrangements.
  for (int at = 0; at < 90; ++at) recordings.label[at] = at / 30;
  EXPECT_EQ(linkCount(recordings), 0);
}

}  // namespace
}  // namespace tempolearn::baselines
