#pragma once

#include <vector>

#include "tempolearn/segmentation/model/segmenter.h"

namespace tempolearn::segmentation {

/// What an indicator's features added to the score of a segment's label, on average over the segment.
struct IndicatorContribution {
  int indicator = 0;
  /// Of the feature that added most: an index into the lags, or past them for any age.
  int level = 0;
  double contribution = 0;
  TEMPOLEARN_FIELDS(indicator, level, contribution)
};

/// For each of the segments that the segmenter gave for this stream, the few indicators that added most, strongest
/// first.
Job<std::vector<std::vector<IndicatorContribution>>> explainSegments(const Segmenter& segmenter, const Dataset& stream,
                                                                     const Segments& segments, bool live);

}  // namespace tempolearn::segmentation
