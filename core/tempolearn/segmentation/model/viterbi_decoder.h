// Chooses the labels whose scores add up to most, where each change of label costs the model's smoothing (Viterbi,
// 1967).
#pragma once

#include <vector>

#include "tempolearn/segmentation/model/segmenter_model.h"

namespace tempolearn::segmentation {

class ViterbiDecoder {
 public:
  /// The first segment starts at `start`, which lies in the first slice to be added.
  ViterbiDecoder(const SegmenterModel& model, double start);

  /// Takes the next window. Segments go to `finished` once nothing later can change them.
  void add(const SpanTable& table, Segments& finished);
  /// Writes the rest, ending at a time in the last slice that was added.
  void finish(double end, Segments& finished);

 private:
  /// A choice of labels so far, known by its last segment.
  struct Path {
    int label = kNothingKnown;
    /// The segment before, among `closed_`; -1 if that has been written.
    int previous = -1;
    /// Less that of the best path.
    double score = 0;
    Slice to = 0;
    double slices = 0;
    double probabilitySum = 0;
  };

  void extend(SliceRange slices, std::span<double> scores);
  /// Lets each path that has fallen too far behind branch off the best one instead.
  void branch(Segments& finished);
  /// Writes a closed segment and those before it.
  void write(int last, Segments& finished);

  const SegmenterModel& model_;
  double changeCost_;
  double writtenUntil_;
  SliceProbabilities probabilities_;
  /// For each label, the best path that ends in it.
  std::vector<Path> paths_;
  std::vector<Path> closed_;
  int best_ = 0;
};

}  // namespace tempolearn::segmentation
