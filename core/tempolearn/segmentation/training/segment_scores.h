#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tempolearn/common/options.h"
#include "tempolearn/evaluation/scores.h"
#include "tempolearn/segmentation/training/annotation.h"

namespace tempolearn::segmentation {

/// A true and a predicted segment match if they have one label and share more than half of their joint time.
struct SegmentMatches {
  int actual = 0;
  int predicted = 0;
  int matched = 0;
  double precision = 0, recall = 0, f1 = 0;
  TEMPOLEARN_FIELDS(actual, predicted, matched, precision, recall, f1)
};

struct SegmentationScores {
  double slice = 0;
  std::vector<std::string> activities;
  /// Over slices, with nothing known as a label.
  ClassificationScores byTime;
  /// For each activity, and for all together.
  std::vector<SegmentMatches> bySegment;
  SegmentMatches allSegments;
  TEMPOLEARN_FIELDS(slice, activities, byTime, bySegment, allSegments)
};

Option sliceOption(std::optional<double>& slice);

struct SegmentScoreOptions {
  std::optional<double> slice;

  OptionTable table() { return {sliceOption(slice)}; }
};

/// Scores the annotation's periods. Both sides are cut into slices by labelSlices.
SegmentationScores scoreAgainst(const Annotation& truth, Segments predicted, const SegmentScoreOptions& options);

/// The actions of both are activities. Only the time within each predicted recording's extent is scored.
SegmentationScores scoreSegments(const Dataset& predicted, const Dataset& activities,
                                 const SegmentScoreOptions& options);

}  // namespace tempolearn::segmentation
