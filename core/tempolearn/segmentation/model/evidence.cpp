#include "tempolearn/segmentation/model/evidence.h"

#include <algorithm>

#include "tempolearn/segmentation/model/annotation.h"

namespace tempolearn::segmentation {
namespace {

constexpr int kCuesShown = 5;

/// `held` counts the segment's slices in which each feature holds. Feature 0 holds in all.
std::vector<CueEvidence> strongestCues(const StreamFeatures& features, const Matrix& weights, int label,
                                       std::span<const double> held) {
  std::vector<CueEvidence> strongest;
  for (int cue = 0; features.featureOf(cue, 0) < weights.rows; ++cue) {
    CueEvidence evidence = {cue};
    double largestPart = 0;
    for (int level = 0; level < features.levels(); ++level) {
      const int feature = features.featureOf(cue, level);
      if (held[feature] == 0) continue;
      const double part = kWeightUnit * weights(feature, label) * held[feature] / held[0];
      if (part > largestPart) evidence.level = level;
      largestPart = std::max(largestPart, part);
      evidence.contribution += part;
    }
    if (evidence.contribution <= 0) continue;
    const auto isWeaker = [&](const CueEvidence& other) { return other.contribution < evidence.contribution; };
    strongest.insert(std::ranges::find_if(strongest, isWeaker), evidence);
    if (strongest.size() > kCuesShown) strongest.pop_back();
  }
  return strongest;
}

}  // namespace

Job<std::vector<std::vector<CueEvidence>>> explainSegments(const Segmenter& segmenter, const Dataset& stream,
                                                           const Segments& segments, bool live) {
  const StreamFeatures& features = segmenter.model().features;
  std::vector<std::vector<CueEvidence>> evidence;
  std::vector<double> held(features.count(true));
  const auto progress = [&] { return Progress{"explaining", static_cast<double>(evidence.size()) / segments.size()}; };
  while (evidence.size() < segments.size()) {
    const int recording = segments[evidence.size()].recording;
    WindowReader reader = segmenter.readerOf(stream, extentOf(stream, recording), live);
    while (!reader.prepare()) co_yield progress();
    while (!reader.isDone()) {
      co_yield progress();
      const SliceRange window = reader.window();
      const std::vector<FeatureSpan> spans = reader.take();
      while (evidence.size() < segments.size() && segments[evidence.size()].recording == recording) {
        const StreamSegment& segment = segments[evidence.size()];
        const SliceRange slices = slicesOf(segment.start, segment.end, features.slice);
        const int first = static_cast<int>(slices.from - window.from);
        const int end = static_cast<int>(slices.to - window.from);
        for (const auto& [feature, from, to] : spans)
          held[feature] += std::max(std::min<int>(to, end) - std::max<int>(from, first), 0);
        if (slices.to > window.to && !reader.isDone()) break;
        evidence.push_back(strongestCues(features, segmenter.model().weightsFor(live), segment.label, held));
        std::ranges::fill(held, 0);
      }
    }
  }
  co_return evidence;
}

}  // namespace tempolearn::segmentation
