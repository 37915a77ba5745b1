#pragma once

#include <vector>

#include "tempolearn/segmentation/training/segmenter_training.h"

namespace tempolearn::segmentation {

struct StreamValidationOptions {
  int folds = 10;
  SegmenterOptions segmenter;

  OptionTable table() {
    return OptionTable{{"folds", &folds,
                        "Parts of the labelled time, each left out in turn. People, or else days or recordings, stay "
                        "whole, so with enough folds each has its own.",
                        Range::between(2, 1000)}} +
           segmenter.table();
  }
};

/// What one fold's model makes of the time that it did not learn from.
struct HeldOutSegments {
  Segments batch, live;
  TEMPOLEARN_FIELDS(batch, live)
};

struct SegmenterValidationScores {
  int folds = 0;
  SegmentationScores batch, live;
  TEMPOLEARN_FIELDS(folds, batch, live)
};

/// Each fold chooses its own slice, indicators and weights from the other folds' time. The stream must outlive it.
class SegmenterValidation {
 public:
  SegmenterValidation(const Dataset& stream, const Dataset& activities, const StreamValidationOptions& options);

  int foldCount() const { return foldCount_; }
  Job<HeldOutSegments> testFold(int fold) const;
  SegmenterValidationScores score(const std::vector<HeldOutSegments>& folds) const;

 private:
  const Dataset& stream_;
  SegmenterOptions options_;
  Annotation annotation_;
  int foldCount_ = 0;
  /// For each period. Within a recording the periods of a fold are neighbours.
  std::vector<int> foldOf_;
};

/// Tests every fold in turn.
Job<SegmenterValidationScores> crossValidateSegmenter(const Dataset& stream, const Dataset& activities,
                                                      StreamValidationOptions options);

}  // namespace tempolearn::segmentation
