#include "tempolearn/segmentation/model/contributions.h"

#include <algorithm>

namespace tempolearn::segmentation {
namespace {

constexpr int kIndicatorsShown = 5;

/// `held` counts the segment's slices in which each feature holds. Feature 0 holds in all.
std::vector<IndicatorContribution> strongestIndicators(const SegmenterFeatures& features, const Matrix& weights,
                                                       int label, std::span<const double> held) {
  std::vector<IndicatorContribution> strongest;
  for (int indicator = 0; features.featureOf(indicator, 0) < weights.rows; ++indicator) {
    IndicatorContribution sum = {indicator};
    double largestPart = 0;
    for (int level = 0; level < features.levels(); ++level) {
      const int feature = features.featureOf(indicator, level);
      if (held[feature] == 0) continue;
      const double part = kWeightUnit * weights(feature, label) * held[feature] / held[0];
      if (part > largestPart) sum.level = level;
      largestPart = std::max(largestPart, part);
      sum.contribution += part;
    }
    if (sum.contribution <= 0) continue;
    const auto isWeaker = [&](const IndicatorContribution& other) { return other.contribution < sum.contribution; };
    strongest.insert(std::ranges::find_if(strongest, isWeaker), sum);
    if (strongest.size() > kIndicatorsShown) strongest.pop_back();
  }
  return strongest;
}

}  // namespace

Job<std::vector<std::vector<IndicatorContribution>>> explainSegments(const Segmenter& segmenter, const Dataset& stream,
                                                                     const Segments& segments, bool live) {
  const SegmenterFeatures& features = segmenter.model().features;
  std::vector<std::vector<IndicatorContribution>> explained;
  std::vector<double> held(features.count(true));
  const auto progress = [&] { return Progress{"explaining", static_cast<double>(explained.size()) / segments.size()}; };
  while (explained.size() < segments.size()) {
    const int recording = segments[explained.size()].recording;
    WindowReader reader = segmenter.readerOf(stream, extentOf(stream, recording), live);
    while (!reader.prepare()) co_yield progress();
    while (!reader.isDone()) {
      co_yield progress();
      const SliceRange window = reader.window();
      const std::vector<FeatureSpan> spans = reader.take();
      while (explained.size() < segments.size() && segments[explained.size()].recording == recording) {
        const LabelledSpan& segment = segments[explained.size()];
        const SliceRange slices = slicesOf(segment.start, segment.end, features.slice);
        const int first = static_cast<int>(slices.from - window.from);
        const int end = static_cast<int>(slices.to - window.from);
        for (const auto& [feature, from, to] : spans)
          held[feature] += std::max(std::min<int>(to, end) - std::max<int>(from, first), 0);
        if (slices.to > window.to && !reader.isDone()) break;
        explained.push_back(strongestIndicators(features, segmenter.model().weightsFor(live), segment.label, held));
        std::ranges::fill(held, 0);
      }
    }
  }
  co_return explained;
}

}  // namespace tempolearn::segmentation
