#include "tempolearn/recognition/training/scaling.h"

#include <algorithm>

#include "tempolearn/common/pace.h"
#include "tempolearn/numerics/kernels.h"

namespace tempolearn {
namespace {

/// A block's mean counts a little as variance, so that one which is nearly constant is not blown up.
constexpr double kShareOfMean = 0.02;

[[gnu::noinline]] FeatureMoments momentsOf(SparseRow feature, int recordings) {
  double total = 0, squares = 0;
  for (const double value : std::span(feature.values, feature.size)) {
    total += value;
    squares += value * value;
  }
  const double variance = varianceOf(total, squares, recordings);
  if (variance == 0) return {};
  return {static_cast<float>(total / recordings), static_cast<float>(variance),
          static_cast<float>(squares / feature.size)};
}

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

Job<std::vector<FeatureMoments>> measureFeatures(const SparseMatrix& byFeature) {
  std::vector<FeatureMoments> moments(byFeature.rows());
  Pace pace;
  for (int feature = 0; feature < moments.size(); ++feature) {
    const SparseRow row = sparseRow(byFeature, feature);
    if (row.size > 0) moments[feature] = momentsOf(row, byFeature.columns);
    if (pace.isDueAfter(row.size + 4)) co_yield Progress{"tuning"};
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
