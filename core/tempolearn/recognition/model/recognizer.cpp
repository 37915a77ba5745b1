#include "tempolearn/recognition/model/recognizer.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "tempolearn/common/error.h"
#include "tempolearn/common/lists.h"
#include "tempolearn/numerics/softmax.h"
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
  const int features = saved.featureCount();
  requireModel(!classes.empty() && risesStrictly(classes), "its classes are missing, repeated or out of order");
  requireModel(saved.classSizes.size() == classes.size() && std::ranges::min(saved.classSizes) > 0,
               "it needs a size for each class");
  requireModel(
      std::accumulate(saved.classSizes.begin(), saved.classSizes.end(), 0.0) <= std::numeric_limits<int>::max(),
      "its classes are too large");
  requireModel(saved.spreads.size() == features && std::ranges::all_of(saved.spreads, isSize),
               "it needs a spread for each feature");
  requireModel(isSize(saved.inverseTemperature), "its inverse temperature is not a number from 0 up");
  if (saved.omega) requireMatrix(*saved.omega, classes.size(), classes.size());
  if (saved.familiarity) saved.familiarity->check(saved.space.actions.size(), classes.size());
  if (!saved.typical) return;
  requireModel(saved.typical->means.size() == features && std::ranges::all_of(saved.typical->means, isSize),
               "it needs a mean for each feature");
  requireMatrix(saved.typical->exceeding, features, classes.size());
}

/// Mixes the probabilities with the shares, but no further than leaves `label` the likeliest.
void fallTowards(std::span<const double> shares, double trust, int label, std::span<double> probabilities) {
  for (int other = 0; other < shares.size(); ++other) {
    const double deficit = shares[other] - shares[label], lead = probabilities[label] - probabilities[other];
    if (deficit > 0) trust = std::max(trust, std::min(1.0, (deficit + 1e-9) / (deficit + lead)));
  }
  for (int at = 0; at < shares.size(); ++at) probabilities[at] = trust * probabilities[at] + (1 - trust) * shares[at];
}

}  // namespace

Recognizer::Recognizer(SavedRecognizer saved) : saved_(std::move(saved)), extractor_(saved_.space) {
  checkRecognizer(saved_);
  const ClassifierShape shape{static_cast<int>(saved_.classes.size()), saved_.featureCount(),
                              static_cast<int>(saved_.space.actions.size())};
  classifier_ = loadClassifier(saved_.model, saved_.classifier, shape);
  const double total = std::accumulate(saved_.classSizes.begin(), saved_.classSizes.end(), 0.0);
  for (const int size : saved_.classSizes) shares_.push_back(size / total);
}

const LinearClassifier& Recognizer::linear() const {
  if (!isLinearModel(saved_.model)) {
    fail(ErrorCode::invalidOption, "Model ", nameOf(saved_.model),
         " gives patterns no weights, so there are none to show. Train with option model set to amtl.");
  }
  return static_cast<const LinearClassifier&>(*classifier_);
}

Job<SparseMatrix> Recognizer::featuresOf(const Dataset& dataset) const {
  SparseMatrix patterns = co_await extractor_.extract(dataset);
  if (saved_.statistics.empty()) co_return patterns;
  std::span<const double> typical;
  if (saved_.typical) typical = std::span(saved_.typical->means).subspan(patterns.columns);
  const SparseMatrix others =
      statisticFeatures(saved_.statistics, measureStatistics(saved_.statistics, dataset), typical);
  SparseMatrix all{patterns.columns + others.columns};
  const auto append = [&all](const SparseMatrix& part, int row, int firstColumn) {
    for (int at = part.offsets[row]; at < part.offsets[row + 1]; ++at)
      all.add(firstColumn + part.indices[at], part.values[at]);
  };
  for (int row = 0; row < patterns.rows(); ++row) {
    append(patterns, row, 0);
    append(others, row, patterns.columns);
    all.endRow();
  }
  co_return all;
}

void Recognizer::answer(const Dataset& batch, const ClassifierInput& input, Recognition& result) const {
  Matrix scores = classifier_->scores(input);
  const std::optional<Familiarity>& familiarity = saved_.familiarity;
  const Matrix profiles = familiarity ? familiarity->profiles(input.recordings) : Matrix();
  for (int row = 0; row < scores.rows; ++row) {
    const int intervals = batch.offsets[row + 1] - batch.offsets[row];
    const int known = input.recordings.offsets[row + 1] - input.recordings.offsets[row];
    const std::span<double> own = scores.row(row);
    int label = bestOf(own);
    result.scores.append(own);
    softmax(own, saved_.inverseTemperature);

    Resemblance resemblance{true, 1};
    if (known == 0 && (intervals > 0 || !familiarity || !familiarity->knowsEmpty)) {
      resemblance = {};
      if (shares_[label] < std::ranges::max(shares_)) label = bestOf(shares_);
    } else if (familiarity) {
      resemblance = familiarity->resemblance(batch, row, profiles.row(row), label);
    }
    if (!resemblance.isFamiliar) fallTowards(shares_, resemblance.trust, label, own);
    result.labels.push_back(label);
    result.probabilities.append(own);
    result.familiar.push_back(resemblance.isFamiliar);
    result.unknownIntervals.push_back(intervals - known);
  }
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
    ClassifierInput input{withActions(batch, saved_.space.actions)};
    input.features = co_await featuresOf(batch).within(done, static_cast<double>(first) / count);
    answer(batch, input, result);
  }
  requireModel(std::ranges::all_of(result.probabilities.values, isSize),
               "its weights are so large that scores overflow");
  co_return result;
}

}  // namespace tempolearn
