#pragma once

#include "tempolearn/common/reflection.h"

namespace tempolearn {

/// What a window's width is a multiple of. Both lengths are those of the recording at hand.
TEMPOLEARN_ENUM(WindowUnit, meanLength, recordingLength, time)

/// When an instance counts as seen: while the window touches all its intervals, or only while it shows enough of them
/// to decide their relations, which is from the second-largest end point until the second-smallest leaves the window.
TEMPOLEARN_ENUM(Visibility, touching, deciding)

/// `presence` is 1 wherever the support is above 0.
TEMPOLEARN_ENUM(Measure, support, presence)

/// One way of turning a pattern into a number for a recording. The default is the paper's.
struct FeatureView {
  /// Above 0, and may be infinite.
  double width = 2;
  WindowUnit unit = WindowUnit::meanLength;
  Visibility visibility = Visibility::touching;
  Measure measure = Measure::support;
  /// The window's travel is cut into equal parts, and only this one counts. An infinite window has one part.
  int part = 0;
  int parts = 1;
  TEMPOLEARN_FIELDS(width, unit, visibility, measure, part, parts)

  /// Such views are measured in one pass, so further parts and measures cost little.
  bool seesTheSameAs(const FeatureView& other) const {
    return width == other.width && unit == other.unit && visibility == other.visibility;
  }
  bool operator==(const FeatureView&) const = default;
};

/// From one time to another.
struct TimeSpan {
  double start = 0, end = 0;
  TEMPOLEARN_FIELDS(start, end)
};

}  // namespace tempolearn
