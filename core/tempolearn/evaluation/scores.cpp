#include "tempolearn/evaluation/scores.h"

#include <utility>

namespace tempolearn {
namespace {

double ratioOrZero(double part, double whole) {
  return whole > 0 ? part / whole : 0;
}

}  // namespace

ClassificationScores scoreClassification(std::span<const int> truth, std::span<const int> predicted, int classCount) {
  std::vector<std::vector<int>> confusion(classCount, std::vector<int>(classCount));
  for (int at = 0; at < truth.size(); ++at) ++confusion[truth[at]][predicted[at]];
  return scoreConfusion(std::move(confusion));
}

ClassificationScores scoreConfusion(std::vector<std::vector<int>> confusion) {
  const int classCount = confusion.size();
  ClassificationScores scores{.classes = std::vector<ClassScore>(classCount), .confusion = std::move(confusion)};
  std::vector<int> timesPredicted(classCount);
  int total = 0;
  for (int label = 0; label < classCount; ++label) {
    for (int answer = 0; answer < classCount; ++answer) {
      scores.classes[label].count += scores.confusion[label][answer];
      timesPredicted[answer] += scores.confusion[label][answer];
    }
    total += scores.classes[label].count;
  }

  int right = 0;
  int classesPresent = 0;
  for (int label = 0; label < classCount; ++label) {
    ClassScore& score = scores.classes[label];
    const int hits = scores.confusion[label][label];
    score.precision = ratioOrZero(hits, timesPredicted[label]);
    score.recall = ratioOrZero(hits, score.count);
    score.f1 = ratioOrZero(2 * hits, score.count + timesPredicted[label]);
    right += hits;
    classesPresent += score.count > 0;
    scores.balancedAccuracy += score.recall;
    scores.macroF1 += score.f1;
  }
  scores.accuracy = ratioOrZero(right, total);
  scores.interval = proportionInterval(right, total);
  scores.balancedAccuracy = ratioOrZero(scores.balancedAccuracy, classesPresent);
  scores.macroF1 = ratioOrZero(scores.macroF1, classesPresent);
  return scores;
}

std::vector<double> accuracyByFold(std::span<const int> truth, std::span<const int> predicted, const Folds& folds) {
  std::vector<double> accuracy(folds.count);
  std::vector<int> sizes(folds.count);
  for (int at = 0; at < truth.size(); ++at) {
    accuracy[folds.foldOf[at]] += truth[at] == predicted[at];
    ++sizes[folds.foldOf[at]];
  }
  for (int fold = 0; fold < folds.count; ++fold) accuracy[fold] /= sizes[fold];
  return accuracy;
}

}  // namespace tempolearn
