#pragma once

#include <span>
#include <string>
#include <vector>

#include "tempolearn/common/reflection.h"

namespace tempolearn {

/// One named attribute, for every interval.
struct Attribute {
  std::string name;
  /// Empty for a numeric attribute.
  std::vector<std::string> categories;
  /// A number, or an index into the categories; NaN where the interval has none.
  std::vector<double> values;
  TEMPOLEARN_FIELDS(name, categories, values)

  bool isNumeric() const { return categories.empty(); }
};

/// Intervals in any order, as columns: what readers and simulators produce.
struct IntervalTable {
  std::vector<std::string> recordings, actions, labels, groups;
  /// For each recording: indices into the names above, or -1.
  std::vector<int> label, group;
  /// For each recording: the span for which it was observed, or NaN.
  std::vector<double> observedStart, observedEnd;
  /// For each interval.
  std::vector<int> recording, action;
  std::vector<double> start, end;
  std::vector<Attribute> attributes;
  /// Whether times are seconds since 1970 on the local clock, so that the time of day means something.
  bool dates = false;
  TEMPOLEARN_FIELDS(recordings, actions, labels, groups, label, group, observedStart, observedEnd, recording, action,
                    start, end, attributes, dates)

  int intervalCount() const { return static_cast<int>(start.size()); }
  int recordingCount() const { return static_cast<int>(recordings.size()); }
};

/// A checked table in canonical order, so that nothing depends on the order of the rows. Every list of names is sorted
/// bytewise; intervals are sorted by recording, start, end, action and attributes. Equal intervals are all kept.
struct Dataset : IntervalTable {
  /// Recording r holds the intervals from offsets[r] up to offsets[r + 1], which may be none.
  std::vector<int> offsets = {0};
  /// For each interval, its row in the table that it came from.
  std::vector<int> row;
  TEMPOLEARN_FIELDS(recordings, actions, labels, groups, label, group, observedStart, observedEnd, recording, action,
                    start, end, attributes, dates, offsets, row)
};

/// Throws for a time that is not finite, or an end before its start. Per-recording columns may be left empty.
Dataset buildDataset(IntervalTable table);

/// The given recordings, in the given order. The lists of actions, labels and groups stay whole.
Dataset selectRecordings(const Dataset& dataset, std::span<const int> recordings);

}  // namespace tempolearn
