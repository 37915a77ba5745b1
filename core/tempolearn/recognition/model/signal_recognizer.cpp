#include "tempolearn/recognition/model/signal_recognizer.h"

#include <cmath>
#include <utility>

namespace tempolearn {
namespace {

/// The mean jump between samples, over their mean distance from the mean: near 0 for a smooth curve, and √2 for noise.
double roughnessOf(const std::vector<double>& values) {
  double mean = 0, jumps = 0, distances = 0;
  for (const double value : values) mean += value;
  mean /= values.size();
  for (int at = 1; at < values.size(); ++at) {
    jumps += std::abs(values[at] - values[at - 1]);
    distances += std::abs(values[at] - mean);
  }
  return distances > 0 ? jumps / distances : 0;
}

}  // namespace

Dataset intervalsToRecognize(const SignalSet& signals, const std::vector<SeriesEncoding>& encodings) {
  IntervalTable table = encodeSignals(signals, encodings);
  std::vector<double> roughness(table.recordingCount());
  for (const SeriesEncoding& encoding : encodings) {
    if (encoding.axes) continue;
    const std::vector<OrderedSeries>& all = signals.named(encoding.name);
    for (int at = 0; at < all.size(); ++at) roughness[at] += roughnessOf(all[at].values) / encodings.size();
  }
  Dataset dataset = buildDataset(std::move(table));
  Attribute& attribute = dataset.attributes.emplace_back(Attribute{kRoughness});
  for (const int recording : dataset.recording) attribute.values.push_back(roughness[recording]);
  return dataset;
}

Job<Recognition> SignalRecognizer::recognize(const SignalSet& signals) const {
  const Dataset dataset = intervalsToRecognize(signals, encodings);
  co_return co_await recognizer.recognize(dataset);
}

}  // namespace tempolearn
