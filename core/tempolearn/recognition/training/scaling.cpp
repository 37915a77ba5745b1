#include "tempolearn/recognition/training/scaling.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "tempolearn/common/pace.h"
#include "tempolearn/numerics/kernels.h"

namespace tempolearn {
namespace {

/// A block's mean counts a little as variance, so that one which is nearly constant is not blown up.
constexpr double kShareOfMean = 0.02;
constexpr double kSlightTail = 0.02;
constexpr int kMostRelevant = 2000;

class FeatureMeter {
 public:
  explicit FeatureMeter(std::span<const int> labels)
      : labels_(labels), inverseSizes_(std::ranges::max(labels) + 1), sums_(inverseSizes_.size()) {
    for (const int label : labels) {
      if (label < 0) continue;
      ++inverseSizes_[label];
      ++count_;
    }
    for (double& size : inverseSizes_) size = size > 0 ? 1 / size : 0;
  }

  [[gnu::noinline]] FeatureStatistic measure(SparseRow feature) {
    double squares = 0, total = 0, between = 0;
    int present = 0;
    for (int at = 0; at < feature.size; ++at) {
      const int label = labels_[feature.indices[at]];
      const double value = label < 0 ? 0 : feature.values[at];
      sums_[std::max(0, label)] += value;
      squares += value * value;
      present += label >= 0;
    }
    const auto take = [&](int label) {
      const double sum = std::exchange(sums_[label], 0);
      total += sum;
      between += sum * sum * inverseSizes_[label];
    };
    if (feature.size < sums_.size()) {
      for (int at = 0; at < feature.size; ++at) take(std::max(0, labels_[feature.indices[at]]));
    } else {
      for (int label = 0; label < sums_.size(); ++label) take(label);
    }
    const double mean = total / count_;
    const double variance = squares / count_ - mean * mean;
    if (!(variance > 1e-9 * mean * mean)) return {};
    return {static_cast<float>(mean), static_cast<float>(variance), static_cast<float>(squares / present),
            static_cast<float>((between / count_ - mean * mean) / variance)};
  }

 private:
  std::span<const int> labels_;
  std::vector<double> inverseSizes_, sums_;
  double count_ = 0;
};

std::vector<double> scaledToShares(std::vector<double> weights, const FeatureStatistics& statistics,
                                   const FeatureBlocks& blocks, std::span<const double> shares) {
  std::vector<double> totals(blocks.count());
  for (int feature = 0; feature < weights.size(); ++feature) {
    const FeatureStatistic& own = statistics[feature];
    totals[blocks.blockOf[feature]] += weights[feature] * (own.variance + kShareOfMean * own.mean * own.mean);
  }
  for (int block = 0; block < blocks.count(); ++block) {
    totals[block] = totals[block] > 0 ? shares[block] / totals[block] : 0;
  }
  for (int feature = 0; feature < weights.size(); ++feature) weights[feature] *= totals[blocks.blockOf[feature]];
  return weights;
}

}  // namespace

FeatureBlocks::FeatureBlocks(const FeatureSpace& space) {
  for (int index = 0; index < space.views.size(); ++index) {
    const FeatureView& view = space.views[index];
    if (view == FeatureView{view.width, view.unit}) plainWindow = index;
  }
  // Features are ordered by view, and then by size.
  int firstBlockOfWindow = 0;
  for (int feature = 0; feature < space.featureCount(); ++feature) {
    const int window = space.viewOf(feature) - space.views[space.viewOf(feature)].part;
    const int size = space.patterns[space.patternOf(feature)].size();
    if (!windowOf.empty() && window != windowOf.back()) firstBlockOfWindow = count();
    const int block = std::find(sizeOf.begin() + firstBlockOfWindow, sizeOf.end(), size) - sizeOf.begin();
    if (block == count()) {
      windowOf.push_back(window);
      sizeOf.push_back(size);
    }
    blockOf.push_back(block);
  }
}

Job<FeatureStatistics> measureFeatures(const SparseMatrix& byFeature, std::span<const int> labels) {
  FeatureMeter meter(labels);
  FeatureStatistics statistics(byFeature.rows());
  Pace pace;
  for (int feature = 0; feature < statistics.size(); ++feature) {
    const SparseRow row = sparseRow(byFeature, feature);
    if (row.size > 0) statistics[feature] = meter.measure(row);
    if (pace.isDueAfter(4.0 * row.size + 4)) co_yield Progress{"tuning"};
  }
  co_return statistics;
}

std::vector<double> evenWeights(const FeatureStatistics& statistics, const FeatureBlocks& blocks,
                                std::span<const double> shares, bool isLevelled) {
  std::vector<double> weights(statistics.size());
  for (int feature = 0; feature < weights.size(); ++feature) {
    if (statistics[feature].variance > 0) weights[feature] = isLevelled ? 1.0 / statistics[feature].typicalSquare : 1;
  }
  return scaledToShares(std::move(weights), statistics, blocks, shares);
}

std::vector<double> relevanceWeights(const FeatureStatistics& statistics, const FeatureBlocks& blocks,
                                     std::span<const double> shares) {
  std::vector<double> weights(statistics.size());
  for (int feature = 0; feature < weights.size(); ++feature) {
    weights[feature] = statistics[feature].relevance * statistics[feature].relevance;
  }
  weights = scaledToShares(std::move(weights), statistics, blocks, shares);
  dropSlightFeatures(weights, statistics, kMostRelevant);
  return weights;
}

void dropSlightFeatures(std::vector<double>& weights, const FeatureStatistics& statistics, int most) {
  // Bins an eighth of an octave wide are fine enough, and spare a sort of a million features.
  constexpr int kBins = 512;
  const auto added = [&](int feature) { return weights[feature] * statistics[feature].variance; };
  std::vector<int> counts(kBins), bins(weights.size(), kBins);
  std::vector<double> variances(kBins);
  for (int feature = 0; feature < weights.size(); ++feature) {
    if (weights[feature] == 0) continue;
    bins[feature] = static_cast<int>(std::clamp(-8 * std::log2(added(feature)), 0.0, kBins - 1.0));
    ++counts[bins[feature]];
    variances[bins[feature]] += added(feature);
  }
  const double total = std::accumulate(variances.begin(), variances.end(), 0.0);
  int lastBin = 0;
  for (double wanted = (1 - kSlightTail) * total;
       lastBin + 1 < kBins && variances[lastBin] < wanted && counts[lastBin] < most; ++lastBin) {
    wanted -= variances[lastBin];
    most -= counts[lastBin];
  }
  double kept = 0;
  for (int feature = 0; feature < weights.size(); ++feature) {
    if (bins[feature] > lastBin || (bins[feature] == lastBin && most-- <= 0)) weights[feature] = 0;
    kept += added(feature);
  }
  if (kept == 0) return;
  for (double& weight : weights) weight *= total / kept;
}

void applyWeights(SparseMatrix& features, std::span<const double> weights) {
  std::vector<int> placeOf(weights.size(), -1);
  std::vector<double> scales;
  for (int feature = 0; feature < weights.size(); ++feature) {
    if (weights[feature] == 0) continue;
    placeOf[feature] = scales.size();
    scales.push_back(std::sqrt(weights[feature]));
  }
  int kept = 0;
  for (int row = 0, at = 0; row < features.rows(); ++row) {
    for (; at < features.offsets[row + 1]; ++at) {
      const int place = placeOf[features.indices[at]];
      if (place < 0) continue;
      features.indices[kept] = place;
      features.values[kept++] = features.values[at] * scales[place];
    }
    features.offsets[row + 1] = kept;
  }
  features.columns = scales.size();
  features.indices.resize(kept);
  features.values.resize(kept);
}

}  // namespace tempolearn
