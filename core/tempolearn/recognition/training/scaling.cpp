#include "tempolearn/recognition/training/scaling.h"

#include <algorithm>
#include <utility>

#include "tempolearn/common/pace.h"
#include "tempolearn/numerics/kernels.h"

namespace tempolearn {
namespace {

/// A block's mean counts a little as variance, so that one which is nearly constant is not blown up.
constexpr double kShareOfMean = 0.02;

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

  [[gnu::noinline]] FeatureMoments measure(SparseRow feature) {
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

}  // namespace

FeatureLayout::FeatureLayout(const FeatureSpace& space, const std::vector<Statistic>& statistics) {
  const auto place = [this](FeatureBlock block, int reason) {
    if (blockOf.empty() || blocks[blockOf.back()] != block) {
      const int index = std::ranges::find(blocks, block) - blocks.begin();
      if (index == blocks.size()) blocks.push_back(block);
      blockOf.push_back(index);
    } else {
      blockOf.push_back(blockOf.back());
    }
    reasonOf.push_back(reason);
  };
  reasonCount = space.patterns.count();
  std::vector<int> sizes(reasonCount);
  for (int pattern = 0; pattern < reasonCount; ++pattern) sizes[pattern] = space.patterns[pattern].size();
  for (int feature = 0; feature < space.featureCount(); ++feature) {
    const int index = space.viewOf(feature), pattern = space.patternOf(feature);
    const FeatureView& view = space.views[index];
    if (view == FeatureView{view.width, view.unit}) plainWindow = index;
    place({index - view.part, sizes[pattern]}, pattern);
  }
  for (const Statistic& statistic : statistics) {
    for (int at = 0; at < statistic.thresholds.size(); ++at) place({static_cast<int>(statistic.kind), 0}, reasonCount);
    ++reasonCount;
  }
}

Job<std::vector<FeatureMoments>> measureFeatures(const SparseMatrix& byFeature, std::span<const int> labels) {
  FeatureMeter meter(labels);
  std::vector<FeatureMoments> moments(byFeature.rows());
  Pace pace;
  for (int feature = 0; feature < moments.size(); ++feature) {
    const SparseRow row = sparseRow(byFeature, feature);
    if (row.size > 0) moments[feature] = meter.measure(row);
    if (pace.isDueAfter(4.0 * row.size + 4)) co_yield Progress{"tuning"};
  }
  co_return moments;
}

std::vector<double> scaleFeatures(std::span<const FeatureMoments> moments, const FeatureLayout& layout,
                                  Scaling scaling) {
  std::vector<double> weights(moments.size(), scaling == Scaling::none), totals(layout.blocks.size());
  if (scaling == Scaling::none) return weights;
  for (int feature = 0; feature < weights.size(); ++feature) {
    const FeatureMoments& own = moments[feature];
    if (own.variance == 0) continue;
    weights[feature] = scaling == Scaling::levelled ? 1.0 / own.typicalSquare : 1;
    totals[layout.blockOf[feature]] += weights[feature] * (own.variance + kShareOfMean * own.mean * own.mean);
  }
  for (double& total : totals) total = total > 0 ? 1 / total : 0;
  for (int feature = 0; feature < weights.size(); ++feature) weights[feature] *= totals[layout.blockOf[feature]];
  return weights;
}

}  // namespace tempolearn
