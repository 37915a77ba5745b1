#include "tempolearn/segmentation/model/live_decoder.h"

#include <algorithm>
#include <cmath>

namespace tempolearn::segmentation {

int LiveDecoder::accumulate(std::span<const double> scores, double count, double threshold) {
  int front = 0;
  double frontMargin = -kInfinity;
  for (int other = 0; other < leads.size(); ++other) {
    const double lead = leads[other] + count * (scores[other] - scores[label]);
    const double margin = other == label ? 0 : lead - threshold;
    if (margin > frontMargin) front = other;
    frontMargin = std::max(frontMargin, margin);
    leads[other] = std::max(lead, 0.0);
  }
  return front;
}

void LiveDecoder::add(const SegmenterModel& model, const SpanTable& table, Segments& finished) {
  const double threshold = std::round(model.liveSmoothing / kWeightUnit);
  const SliceProbabilities reader(model.liveClassWeights);
  leads.resize(model.labels());
  Matrix allScores;
  table.multiply(model.liveWeights.values, model.labels(), allScores);
  std::vector<double> probabilities;
  for (int row = 0; row < table.rows(); ++row) {
    const std::span<const double> scores = allScores.row(row);
    probabilities.assign(scores.begin(), scores.end());
    reader.replace(probabilities);
    const auto best = std::ranges::max_element(scores) - scores.begin();
    for (auto [at, end] = table.slices(row); at < end;) {
      // Once the best label is held, no lead grows, so the rest of the row is one step.
      const Slice count = label == best ? end - at : 1;
      const int front = accumulate(scores, static_cast<double>(count), slices == 0 ? 0 : threshold);
      if (front != label) {
        if (slices > 0) {
          finished.push_back(current(sliceStart(at, model.features.slice)));
          start = finished.back().end;
        }
        label = front;
        slices = probabilitySum = 0;
        std::ranges::fill(leads, 0);
      }
      slices += static_cast<double>(count);
      probabilitySum += static_cast<double>(count) * probabilities[label];
      at += count;
    }
  }
}

}  // namespace tempolearn::segmentation
