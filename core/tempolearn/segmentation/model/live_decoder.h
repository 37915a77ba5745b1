// Chooses each slice's label from the past alone. A label is held until another has built up a lead of the model's
// liveSmoothing over it, summed over the slices since that lead was last zero (the CUSUM test; Page, 1954).
#pragma once

#include <span>
#include <vector>

#include "tempolearn/segmentation/model/segmenter_model.h"

namespace tempolearn::segmentation {

struct LiveDecoder {
  /// Of the current segment. At first, a time in the first slice to be added.
  double start = 0;
  int label = kNothingKnown;
  double slices = 0, probabilitySum = 0;
  /// For each label, its lead over the current one, in kWeightUnit.
  std::vector<double> leads;
  TEMPOLEARN_FIELDS(start, label, slices, probabilitySum, leads)

  /// Takes the next window, and adds the segments that end in it.
  void add(const SegmenterModel& model, const SpanTable& table, Segments& finished);
  /// The segment that goes on, up to a time in the last slice that was added.
  LabelledSpan current(double end) const { return {0, label, start, end, probabilitySum / slices}; }

 private:
  /// Adds slices that all have these scores to the leads, and returns the label that they leave in front.
  int accumulate(std::span<const double> scores, double count, double threshold);
};

}  // namespace tempolearn::segmentation
