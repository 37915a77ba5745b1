// Labels an uncut stream. Each slice gets a score for each label, the sum of the weights of the features that hold in
// it (see indicators.h), so that every answer can be traced to plain facts about the stream.
#pragma once

#include <vector>

#include "tempolearn/common/job.h"
#include "tempolearn/segmentation/model/segmenter_model.h"

namespace tempolearn::segmentation {

class Segmenter {
 public:
  /// Checks every invariant, as the model may come from a file.
  explicit Segmenter(SegmenterModel model);

  const SegmenterModel& model() const { return model_; }

  /// Segments that cover each recording. With `live`, each slice is labelled from the stream up to its end alone.
  Job<Segments> segment(const Dataset& stream, bool live) const;
  /// The same for some spans. The rest of each recording is their context.
  Job<Segments> segmentSpans(const Dataset& stream, Segments spans, bool live) const;
  WindowReader readerOf(const Dataset& stream, const LabelledSpan& span, bool live) const;

 private:
  SegmenterModel model_;
};

}  // namespace tempolearn::segmentation
