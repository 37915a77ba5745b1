#pragma once

#include <span>
#include <string>
#include <vector>

#include "tempolearn/patterns/pattern.h"
#include "tempolearn/patterns/view.h"

namespace tempolearn {

/// All that is needed to give any recording its features, as plain data. Each feature is one pattern in one view.
struct FeatureSpace {
  /// Sorted bytewise. Other data is matched to them by name.
  std::vector<std::string> actions;
  PatternList patterns;
  std::vector<FeatureView> views;
  /// For each feature, view × patterns + pattern, rising.
  std::vector<int> cells;
  double tolerance = 0;
  /// Stands in for the mean length, or the whole length, of a recording in which that is 0.
  double instantLength = 1;
  TEMPOLEARN_FIELDS(actions, patterns, views, cells, tolerance, instantLength)

  int featureCount() const { return static_cast<int>(cells.size()); }
  int patternOf(int feature) const { return cells[feature] % patterns.count(); }
  int viewOf(int feature) const { return cells[feature] / patterns.count(); }

  /// Makes a feature of every pattern in every one of these views.
  void setViews(std::vector<FeatureView> all);
};

/// Throws invalidModel unless every field, index and size is sound.
void checkFeatureSpace(const FeatureSpace& space);

/// Only these features, which must be rising, and the patterns that they need.
FeatureSpace selectFeatures(const FeatureSpace& space, std::span<const int> features);

}  // namespace tempolearn
