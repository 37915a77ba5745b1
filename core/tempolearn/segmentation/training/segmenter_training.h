#pragma once

#include <optional>

#include "tempolearn/segmentation/model/segmenter.h"
#include "tempolearn/segmentation/training/annotation.h"
#include "tempolearn/segmentation/training/segment_scores.h"

namespace tempolearn::segmentation {

struct SegmenterOptions {
  std::optional<double> slice;
  bool timeOfDay = true;
  double balance = 0.65;
  double ridge = 0.2;
  double smoothing = 0.5;
  double liveSmoothing = 1.5;

  OptionTable table() {
    return {
        sliceOption(slice),
        {"timeOfDay", &timeOfDay, "Use the hour, where times are dates."},
        {"balance", &balance,
         "0 makes every slice count the same, for the best accuracy by time; 1 makes every activity count the same.",
         Range::between(0, 1)},
        {"ridge", &ridge, "The penalty on large weights.", Range::between(1e-6, 1e6)},
        {"smoothing", &smoothing,
         "What a change of label costs in batch, in log odds. More gives fewer, longer segments.",
         Range::between(0, 1e6)},
        {"liveSmoothing", &liveSmoothing,
         "The lead in log odds that a label must build up to take over live. More gives steadier labels, later.",
         Range::between(0, 1e6)}};
  }
};

/// Learns from the annotation's periods alone.
Job<SegmenterModel> fitSegmenter(const Dataset& stream, const Annotation& annotation, SegmenterOptions options);

/// Each action of `activities` is an activity.
Job<SegmenterModel> trainSegmenter(const Dataset& stream, const Dataset& activities, SegmenterOptions options);

}  // namespace tempolearn::segmentation
