// From a stream's changes to the spans in which its features hold, one window at a time.
#pragma once

#include <string>
#include <vector>

#include "tempolearn/segmentation/model/indicators.h"
#include "tempolearn/segmentation/model/span_table.h"

namespace tempolearn::segmentation {

/// Feature 0 always holds. Then each indicator has one feature for each lag, and a last one for any age.
struct SegmenterFeatures {
  double slice = 1;
  /// Sorted.
  std::vector<std::string> actions;
  /// Sorted, so those that look ahead come last.
  std::vector<Indicator> indicators;
  /// In slices, rising.
  std::vector<int> lags;
  TEMPOLEARN_FIELDS(slice, actions, indicators, lags)

  int levels() const { return static_cast<int>(lags.size()) + 1; }
  int featureOf(int indicator, int level) const { return 1 + indicator * levels() + level; }
  /// How many features there are, with or without those that look ahead.
  int count(bool ahead) const;
  bool usesTimeOfDay() const;
  /// An index into the actions, or -1.
  int find(const std::string& action) const;
  /// For each action of the stream, its index here or -1.
  std::vector<int> numbersOf(const Dataset& stream) const;
};

/// Reads a stream in one direction. Copying it is cheap.
struct FeatureScanner {
  FeatureScanner() = default;
  FeatureScanner(const SegmenterFeatures& features, bool ahead);

  IndicatorReader reader;
  /// For each indicator that is an event, when it last happened. Reading behind, those that look ahead are left out.
  std::vector<Slice> happened;
  TEMPOLEARN_FIELDS(reader, happened)

  /// Takes the changes of the next window, in order of time, and adds the window's spans.
  void scan(const SegmenterFeatures& features, std::span<const Change> changes, SliceRange window,
            std::vector<FeatureSpan>& spans);
};

/// Cuts part of a recording into windows, and gives the spans of each in turn.
class WindowReader {
 public:
  WindowReader(const SegmenterFeatures& features, std::vector<Change> changes, SliceRange range, bool ahead);

  /// Looking ahead starts with a pass from the end. Call this, which does a window's work, until it returns true.
  bool prepare();
  bool isDone() const { return next_ + 1 == edges_.size(); }
  SliceRange window() const { return {edges_[next_], edges_[next_ + 1]}; }
  double fraction() const { return static_cast<double>(next_) / static_cast<double>(edges_.size()); }
  /// The spans of window(), which then moves on.
  std::vector<FeatureSpan> take();

 private:
  std::span<const Change> changesIn(int window) const;

  const SegmenterFeatures& features_;
  std::vector<Change> changes_;
  /// Where each window begins, as a slice and among the changes.
  std::vector<Slice> edges_;
  std::vector<int> firstChange_;
  int next_ = 0;
  FeatureScanner behind_;
  /// A stack: the top one has read, backwards, all that follows the next window.
  std::vector<FeatureScanner> ahead_;
};

}  // namespace tempolearn::segmentation
