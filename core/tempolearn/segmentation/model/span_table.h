// The features of a stream change far less often than its slices do. So a table has one row for each piece of time in
// which nothing changes, and keeps each feature as the spans of rows in which it holds. Products with such a table cost
// one step for each span and each row, however many features hold at once.
#pragma once

#include <span>
#include <vector>

#include "tempolearn/numerics/matrix.h"
#include "tempolearn/segmentation/model/slices.h"

namespace tempolearn::segmentation {

/// No window is longer, so that a step of work stays short and a place in it fits 16 bits.
inline constexpr Slice kLongestWindow = 16384;

struct FeatureSpan {
  FeatureSpan(int feature, int from, int to) : feature(feature), from(from), to(to) {}

  int feature;
  std::uint16_t from, to;
};

class SpanTable {
 public:
  /// The spans and the further cuts count slices from the start of the window. Spans of one feature do not overlap.
  SpanTable(SliceRange window, std::vector<FeatureSpan> spans, std::span<const int> cuts = {});

  int spanCount() const { return static_cast<int>(spans_.size()); }
  int rows() const { return static_cast<int>(edges_.size()) - 1; }
  SliceRange slices(int row) const { return {origin_ + edges_[row], origin_ + edges_[row + 1]}; }

  /// Sets the first rows() rows of `scores` to table × weights. Weights are features × labels.
  void multiply(std::span<const double> weights, int labels, Matrix& scores) const;
  /// Adds tableᵀ × values to `sums`, which is features × labels. Overwrites `values`, which has one spare row.
  void addTransposed(Matrix& values, std::span<double> sums) const;

 private:
  Slice origin_;
  std::vector<int> edges_;
  /// In rows.
  std::vector<FeatureSpan> spans_;
};

}  // namespace tempolearn::segmentation
