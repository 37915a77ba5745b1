#include "tempolearn/recognition/model/recognizer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tempolearn/common/error.h"
#include "tempolearn/common/lists.h"
#include "tempolearn/recognition/model/calibration.h"
#include "tempolearn/recognition/model/classifier_loading.h"
#include "tempolearn/recognition/model/recordings.h"

namespace tempolearn {
namespace {

/// Recordings are scored in batches of about this many intervals, which bounds memory and the length of a step.
constexpr int kLinearBatch = 4000, kSlowBatch = 200;

bool isSize(double value) {
  return std::isfinite(value) && value >= 0;
}

void checkRecognizer(const SavedRecognizer& saved) {
  const std::vector<std::string>& classes = saved.classes;
  requireModel(!classes.empty() && risesStrictly(classes), "its classes are missing, repeated or out of order");
  requireModel(saved.spreads.size() == saved.space.cells.size() && std::ranges::all_of(saved.spreads, isSize),
               "it needs a spread for each feature");
  requireModel(isSize(saved.sharpness), "its sharpness is not a number from 0 up");
  if (saved.omega) requireMatrix(*saved.omega, classes.size(), classes.size());
}

}  // namespace

SavedRecognizer withoutUnusedFeatures(SavedRecognizer saved) {
  Matrix& weights = saved.classifier.matrices[0];
  const Matrix all = std::exchange(weights, Matrix::zeros(0, weights.columns));
  std::vector<int> used;
  for (int feature = 0; feature < all.rows; ++feature) {
    if (std::ranges::count(all.row(feature), 0.0) == all.columns) continue;
    saved.spreads[used.size()] = saved.spreads[feature];
    used.push_back(feature);
    weights.append(all.row(feature));
  }
  saved.spreads.resize(used.size());
  saved.space = selectFeatures(saved.space, used);
  return saved;
}

Recognizer::Recognizer(SavedRecognizer saved) : saved_(std::move(saved)), extractor_(saved_.space) {
  checkRecognizer(saved_);
  const ClassifierShape shape{static_cast<int>(saved_.classes.size()), saved_.space.featureCount(),
                              static_cast<int>(saved_.space.actions.size())};
  classifier_ = loadClassifier(saved_.model, saved_.classifier, shape);
}

const LinearClassifier& Recognizer::linear() const {
  if (!isLinearModel(saved_.model)) {
    fail(ErrorCode::invalidOption, "Model ", nameOf(saved_.model),
         " gives patterns no weights, so there are none to show. Train with option model set to amtl.");
  }
  return static_cast<const LinearClassifier&>(*classifier_);
}

Job<Recognition> Recognizer::recognize(const Dataset& dataset) const {
  const Matrix noRows = Matrix::zeros(0, saved_.classes.size());
  Recognition result{.scores = noRows, .probabilities = noRows};
  const int count = dataset.recordingCount();
  const int batchSize = isLinearModel(saved_.model) ? kLinearBatch : kSlowBatch;
  Dataset nameless = dataset;
  // A batch copies the lists of names, and there may be a group for each recording.
  nameless.labels = nameless.groups = {};
  for (int first = 0; first < count;) {
    const double done = static_cast<double>(first) / count;
    std::vector<int> members;
    for (int size = 0; first < count && size < batchSize; ++first) {
      members.push_back(first);
      size += 1 + dataset.offsets[first + 1] - dataset.offsets[first];
    }
    const Dataset batch = selectRecordings(nameless, members);
    ClassifierInput examples{withActions(batch, saved_.space.actions)};
    examples.features = co_await extractor_.extract(batch).within(done, static_cast<double>(first) / count);

    Matrix scores = classifier_->scores(examples);
    const std::vector<int>& known = examples.recordings.offsets;
    for (int row = 0; row < scores.rows; ++row) {
      result.unknownIntervals.push_back(batch.offsets[row + 1] - batch.offsets[row] - (known[row + 1] - known[row]));
      result.labels.push_back(bestOf(scores.row(row)));
      result.scores.append(scores.row(row));
      toProbabilities(scores.row(row), saved_.sharpness);
      result.probabilities.append(scores.row(row));
    }
  }
  requireModel(std::ranges::all_of(result.probabilities.values, isSize),
               "its weights are so large that scores overflow");
  co_return result;
}

}  // namespace tempolearn
