#include "tempolearn/recognition/training/augmentation.h"

#include <cmath>
#include <numbers>
#include <utility>

#include "tempolearn/common/random.h"
#include "tempolearn/data/action_errors.h"

namespace tempolearn {
namespace {

constexpr int kFaultyCopies = 3;

}  // namespace

TimeSpan beginningOf(const Dataset& dataset, int recording, TimeSpan range) {
  const double share = std::lerp(range.start, range.end, std::fmod(0.5 + recording * std::numbers::phi, 1));
  const TimeSpan extent = extentOf(dataset, recording);
  return {extent.start, std::lerp(extent.start, extent.end, share)};
}

Dataset withCopies(const Dataset& dataset, double errorRate, bool addsBeginnings, int seed) {
  RecordingCollector all(dataset);
  const auto addWhole = [&all](const Dataset& part) {
    for (int recording = 0; recording < part.recordingCount(); ++recording) all.add(part, recording);
  };
  addWhole(dataset);
  Random random(seed);
  const ActionErrors errors{errorRate / 3, errorRate / 3, errorRate / 3};
  for (int copy = 0; errorRate > 0 && copy < kFaultyCopies; ++copy) {
    addWhole(withActionErrors(dataset, errors, random.below(1 << 30)));
  }
  for (const TimeSpan range : kBeginnings) {
    for (int recording = 0; addsBeginnings && recording < dataset.recordingCount(); ++recording) {
      all.add(dataset, recording, beginningOf(dataset, recording, range));
    }
  }
  return std::move(all).finish();
}

}  // namespace tempolearn
