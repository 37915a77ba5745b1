#include "tempolearn/recognition/training/saved_features.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tempolearn/common/pace.h"
#include "tempolearn/numerics/kernels.h"
#include "tempolearn/numerics/readable_number.h"
#include "tempolearn/recognition/training/augmentation.h"
#include "tempolearn/recognition/training/familiarity_training.h"

namespace tempolearn {
namespace {

/// Rounding errors of many weights cancel, so they need fewer digits than a few do.
constexpr int kManyWeights = 3000;

/// Over the first `count` recordings, which are the ones that were given.
void describeFeature(SparseRow feature, std::span<const int> labels, int count, SavedRecognizer& saved) {
  const int present = std::lower_bound(feature.indices, feature.indices + feature.size, count) - feature.indices;
  double sum = 0, squares = 0;
  for (int at = 0; at < present; ++at) {
    sum += feature.values[at];
    squares += feature.values[at] * feature.values[at];
  }
  saved.spreads.push_back(roundToDigits(std::sqrt(std::max(0.0, squares - sum * sum / count) / count), 2));
  if (!saved.typical) return;
  const double mean = saved.typical->means.emplace_back(roundToDigits(sum / count, 3));
  const std::span<double> exceeding = saved.typical->exceeding.row(saved.spreads.size() - 1);
  for (int at = 0; at < present; ++at) exceeding[labels[feature.indices[at]]] += feature.values[at] > mean;
}

}  // namespace

Job<SavedRecognizer> unfittedRecognizer(const FeatureTable& table, const RecognizerOptions& options) {
  const Dataset& recordings = table.recordings;
  const int count = table.summary.recordings, classes = recordings.labels.size();
  SavedRecognizer saved{options.model, recordings.labels, std::vector<int>(classes), table.space, table.statistics};
  saved.training = table.summary;
  saved.dates = recordings.dates;
  for (int at = 0; at < count; ++at) ++saved.classSizes[recordings.label[at]];
  if (isLinearModel(options.model)) saved.typical = {{}, Matrix::zeros(table.byFeature.rows(), classes)};
  Pace pace;
  for (int feature = 0; feature < table.byFeature.rows(); ++feature) {
    const SparseRow row = sparseRow(table.byFeature, feature);
    describeFeature(row, recordings.label, count, saved);
    if (pace.isDueAfter(4.0 * row.size + 200)) co_yield Progress{"training"};
  }
  const int whole = recordings.recordingCount() - options.partial * kBeginnings.size() * count;
  saved.familiarity = co_await learnFamiliarity(recordings, whole, saved.space.actions, options.partial);
  co_return saved;
}

void keepFeatures(FeatureSpace& space, std::vector<Statistic>& statistics, std::span<const int> features) {
  auto next = std::ranges::lower_bound(features, space.featureCount());
  int feature = space.featureCount();
  space = selectFeatures(space, {features.begin(), next});
  for (Statistic& statistic : statistics) {
    for (const double threshold : std::exchange(statistic.thresholds, {})) {
      if (next != features.end() && *next == feature) {
        statistic.thresholds.push_back(threshold);
        ++next;
      }
      ++feature;
    }
  }
  std::erase_if(statistics, [](const Statistic& statistic) { return statistic.thresholds.empty(); });
}

SavedRecognizer withWeights(SavedRecognizer saved, const Matrix& weights, std::vector<double> intercepts,
                            bool isRounded) {
  const std::vector<double> spreads = std::exchange(saved.spreads, {});
  Matrix kept = Matrix::zeros(0, weights.columns);
  const TypicalFeatures typical = std::exchange(*saved.typical, {{}, kept});
  const int digits = weights.values.size() > kManyWeights ? 2 : 3;
  std::vector<int> used;
  for (int feature = 0; feature < weights.rows; ++feature) {
    if (std::ranges::count(weights.row(feature), 0.0) == weights.columns) continue;
    used.push_back(feature);
    saved.spreads.push_back(spreads[feature]);
    saved.typical->means.push_back(typical.means[feature]);
    saved.typical->exceeding.append(typical.exceeding.row(feature));
    kept.append(weights.row(feature));
    for (int label = 0; isRounded && label < kept.columns; ++label) {
      const double rounded = kept(kept.rows - 1, label) = roundToDigits(weights(feature, label), digits);
      intercepts[label] += (weights(feature, label) - rounded) * typical.means[feature];
    }
  }
  keepFeatures(saved.space, saved.statistics, used);
  saved.classifier = LinearClassifier(std::move(kept), std::move(intercepts)).save();
  return saved;
}

}  // namespace tempolearn
