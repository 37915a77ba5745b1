#include "tempolearn/data/dataset.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tempolearn/common/error.h"
#include "tempolearn/common/lists.h"
#include "tempolearn/common/options.h"
#include "tempolearn/data/sorting.h"
#include "tempolearn/data/time.h"

namespace tempolearn {
namespace {

/// The indices of the names in bytewise order.
std::vector<int> orderOfNames(const std::vector<std::string>& names) {
  std::vector<int> order = indicesBelow(names.size());
  if (!std::ranges::is_sorted(names))
    std::ranges::stable_sort(order, {}, [&](int index) -> const std::string& { return names[index]; });
  return order;
}

/// Sorts the names, renumbers the column that refers to them, and returns each name's former index.
template <class Index>
std::vector<int> sortNames(std::vector<std::string>& names, std::vector<Index>& column) {
  std::vector<int> order = orderOfNames(names);
  std::vector<int> rank(names.size());
  for (std::size_t at = 0; at < order.size(); ++at) rank[order[at]] = static_cast<int>(at);
  for (Index& index : column) {
    if (index >= 0) index = rank[static_cast<int>(index)];
  }
  names = gather(names, order);
  return order;
}

void checkAndSnapTimes(IntervalTable& table) {
  for (int row = 0; row < table.intervalCount(); ++row) {
    const double start = table.start[row] = snapTime(table.start[row]);
    const double end = table.end[row] = snapTime(table.end[row]);
    if (!std::isfinite(start) || !std::isfinite(end)) {
      fail(ErrorCode::invalidData, "Row ", row + 1, " runs from ", start, " to ", end,
           ": its start and end must be finite numbers.");
    }
    if (end < start) {
      fail(ErrorCode::invalidData, "Row ", row + 1, " ends at ", end, ", before its start at ", start,
           ". Correct the start or the end.");
    }
  }
  for (double& time : table.observedStart) time = snapTime(time);
  for (double& time : table.observedEnd) time = snapTime(time);
}

void gatherRecordings(IntervalTable& into, const IntervalTable& from, std::span<const int> recordings) {
  into.label = gather(from.label, recordings);
  into.group = gather(from.group, recordings);
  into.observedStart = gather(from.observedStart, recordings);
  into.observedEnd = gather(from.observedEnd, recordings);
}

void gatherIntervals(IntervalTable& into, const IntervalTable& from, std::span<const int> rows) {
  into.action = gather(from.action, rows);
  into.start = gather(from.start, rows);
  into.end = gather(from.end, rows);
  into.attributes.resize(from.attributes.size());
  for (std::size_t at = 0; at < from.attributes.size(); ++at) {
    const Attribute& attribute = from.attributes[at];
    into.attributes[at] = {attribute.name, attribute.categories, gather(attribute.values, rows)};
  }
}

/// Settles the order of intervals that start together. It is kept out of the sort, whose code it would fill.
[[gnu::noinline]] bool breaksTieFirst(const IntervalTable& table, int a, int b) {
  if (table.end[a] != table.end[b]) return table.end[a] < table.end[b];
  if (table.action[a] != table.action[b]) return table.action[a] < table.action[b];
  for (const Attribute& attribute : table.attributes) {
    const double first = attribute.values[a];
    const double second = attribute.values[b];
    if (std::isnan(first) != std::isnan(second)) return std::isnan(first);
    if (first < second || second < first) return first < second;
  }
  return a < b;
}

void sortIntervals(Dataset& dataset) {
  std::vector<int>& offsets = dataset.offsets;
  offsets.assign(dataset.recordingCount() + 1, 0);
  for (const int recording : dataset.recording) ++offsets[recording + 1];
  std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());

  std::vector<int> next = offsets;
  const double* start = dataset.start.data();
  dataset.row.resize(dataset.intervalCount());
  for (int row = 0; row < dataset.intervalCount(); ++row) dataset.row[next[dataset.recording[row]]++] = row;
  for (int recording = 0; recording < dataset.recordingCount(); ++recording) {
    std::sort(dataset.row.begin() + offsets[recording], dataset.row.begin() + offsets[recording + 1],
              [&](int a, int b) { return start[a] != start[b] ? start[a] < start[b] : breaksTieFirst(dataset, a, b); });
  }
  dataset.recording = gather(dataset.recording, dataset.row);
  gatherIntervals(dataset, dataset, dataset.row);
}

}  // namespace

Dataset buildDataset(IntervalTable table) {
  const int count = table.recordingCount();
  table.label.resize(count, -1);
  table.group.resize(count, -1);
  table.observedStart.resize(count, kMissing);
  table.observedEnd.resize(count, kMissing);
  checkAndSnapTimes(table);

  sortNames(table.actions, table.action);
  sortNames(table.labels, table.label);
  sortNames(table.groups, table.group);
  gatherRecordings(table, table, sortNames(table.recordings, table.recording));
  std::vector<std::string> attributeNames(table.attributes.size());
  std::ranges::transform(table.attributes, attributeNames.begin(), &Attribute::name);
  table.attributes = gather(table.attributes, orderOfNames(attributeNames));
  for (Attribute& attribute : table.attributes) {
    if (!attribute.isNumeric()) sortNames(attribute.categories, attribute.values);
  }

  Dataset dataset{std::move(table)};
  sortIntervals(dataset);
  return dataset;
}

Dataset selectRecordings(const Dataset& dataset, std::span<const int> recordings) {
  Dataset part;
  part.recordings = gather(dataset.recordings, recordings);
  part.actions = dataset.actions;
  part.labels = dataset.labels;
  part.groups = dataset.groups;
  part.dates = dataset.dates;
  gatherRecordings(part, dataset, recordings);

  std::vector<int> intervals;
  for (const int recording : recordings) {
    for (int at = dataset.offsets[recording]; at < dataset.offsets[recording + 1]; ++at) intervals.push_back(at);
    part.recording.resize(intervals.size(), static_cast<int>(part.offsets.size()) - 1);
    part.offsets.push_back(static_cast<int>(intervals.size()));
  }
  gatherIntervals(part, dataset, intervals);
  part.row = gather(dataset.row, intervals);
  return part;
}

}  // namespace tempolearn
