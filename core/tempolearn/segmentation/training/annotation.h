#pragma once

#include <string>
#include <vector>

#include "tempolearn/data/dataset.h"
#include "tempolearn/segmentation/model/slices.h"

namespace tempolearn::segmentation {

/// What a table of activity times says about a stream.
struct Annotation {
  std::vector<std::string> activities;
  /// In order of recording and start, with the stream's numbers for recordings.
  Segments segments;
  /// The time for which somebody kept the table, in order. Within it, time with no activity is nothing known.
  Segments periods;

  int labels() const { return static_cast<int>(activities.size()) + 1; }
};

/// Refuses a table with so many different actions that they cannot be activities.
void checkActivityCount(const Dataset& activities);

/// Each action of `activities` is an activity. Tables often cover only part of a stream, so the periods leave out
/// recordings and calendar days without an activity, and reach no further before the first activity or after the last
/// than the longest pause or a mean activity. An observed span in `activities` overrides that.
Annotation annotate(const Dataset& stream, const Dataset& activities);

/// A slice in which the brief activities can still be seen. It looks only at activities that start in the periods.
double chooseSlice(const Annotation& annotation);

}  // namespace tempolearn::segmentation
