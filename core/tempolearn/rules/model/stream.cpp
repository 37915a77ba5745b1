#include "tempolearn/rules/model/stream.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <string_view>

#include "tempolearn/common/error.h"
#include "tempolearn/common/lists.h"
#include "tempolearn/data/allen.h"
#include "tempolearn/data/time.h"

namespace tempolearn::rules {
namespace {

constexpr double kSecondsPerDay = 86400;

double remainderOf(double value, double period) {
  return value - period * std::floor(value / period);
}

double signOf(double a, double b) {
  return (a > b) - (a < b);
}

/// Sorts the indices of some rows by those rows' values. Missing values come first, and equal rows keep their order.
void sortByRow(std::span<int> indices, std::span<const double> rows, std::size_t width) {
  std::ranges::sort(indices, [&](int first, int second) {
    for (std::size_t at = 0; at < width; ++at) {
      const double a = rows[first * width + at], b = rows[second * width + at];
      if (std::isnan(a) != std::isnan(b)) return std::isnan(a);
      if (a < b || b < a) return a < b;
    }
    return first < second;
  });
}

/// Reads "-12.5", and gives NaN for other text. strtod would add 8 KB to the module that applies models.
double plainDecimalOf(std::string_view text) {
  const double sign = text.starts_with('-') ? -1 : 1;
  double digits = kMissing, scale = 0;
  for (const char letter : text.substr(sign < 0)) {
    if (letter == '.' && scale == 0) {
      scale = 1;
      continue;
    }
    if (letter < '0' || letter > '9') return kMissing;
    digits = 10 * std::fmax(digits, 0) + (letter - '0');
    scale *= 10;
  }
  return std::isfinite(digits) ? sign * digits / std::max(scale, 1.0) : kMissing;
}

/// A column such as 2, 3, K holds categories, but a part of it may be all numbers, and the other way round.
Attribute retyped(const Attribute& given, bool isNumeric) {
  Attribute column{given.name, {}, given.values};
  Interner numbers;
  for (double& value : column.values) {
    if (std::isnan(value)) continue;
    if (isNumeric) {
      value = plainDecimalOf(given.categories[static_cast<int>(value)]);
    } else {
      const int index = numbers.intern({&value, 1});
      if (index == column.categories.size()) column.categories.push_back(joinText(value));
      value = index;
    }
  }
  return column;
}

Attribute columnFor(const Dataset& dataset, const RuleVocabulary& vocabulary, int attribute) {
  if (attribute == 0) return {"", dataset.actions, {dataset.action.begin(), dataset.action.end()}};
  for (const Attribute& given : dataset.attributes) {
    if (given.name != vocabulary.attributes[attribute]) continue;
    return given.isNumeric() == vocabulary.isNumeric(attribute) ? given : retyped(given, !given.isNumeric());
  }
  return {};
}

}  // namespace

Stream::Stream(const Dataset& dataset, const RuleVocabulary& vocabulary)
    : vocabulary_(vocabulary),
      width_(vocabulary.width()),
      offsets_(dataset.offsets),
      source_(indicesBelow(dataset.intervalCount())),
      start_(dataset.start),
      end_(dataset.end) {
  encode(dataset);
  settleTies(dataset);
  for (const int recording : dataset.recording) recordingEnd_.push_back(offsets_[recording + 1]);
  countOccurrences();
}

void Stream::encode(const Dataset& dataset) {
  const std::vector<std::string>& names = vocabulary_.names;
  std::vector<Attribute> columns(width_);
  for (int attribute = 0; attribute < width_; ++attribute) {
    columns[attribute] = columnFor(dataset, vocabulary_, attribute);
    for (const std::string& name : columns[attribute].categories) {
      if (indexIn(names, name) == kNone) newNames_.push_back(name);
    }
  }
  sortNames(newNames_);
  const auto codeOf = [&](const std::string& name) {
    const int known = indexIn(names, name);
    return known != kNone ? known : static_cast<int>(names.size()) + indexIn(newNames_, name);
  };

  values_.assign(start_.size() * width_, kMissing);
  for (int attribute = 0; attribute < width_; ++attribute) {
    const Attribute& column = columns[attribute];
    std::vector<int> codes;
    codes.reserve(column.categories.size());
    for (const std::string& name : column.categories) codes.push_back(codeOf(name));
    for (std::size_t interval = 0; interval < column.values.size(); ++interval) {
      const double value = column.values[interval];
      if (std::isnan(value)) continue;
      values_[interval * width_ + attribute] = column.isNumeric() ? value : codes[static_cast<int>(value)];
    }
  }
  isTarget_.resize(names.size() + newNames_.size());
  for (const std::string& action : dataset.actions) {
    isTarget_[codeOf(action)] = vocabulary_.targets.empty() || indexOf(vocabulary_.targets, action) != kNone;
  }
}

// Canonical order puts equal starts in the order of their ends, which would give away ends that are still to come.
void Stream::settleTies(const Dataset& dataset) {
  const std::vector<double> values = values_;
  const auto rowOf = [&](std::size_t interval) { return &values[interval * width_]; };
  for (int first = 0, last = 0; first < size(); first = last) {
    while (last < offsets_[dataset.recording[first] + 1] && start_[last] == start_[first]) ++last;
    laterStart_.resize(last, last);
    if (last - first == 1) continue;
    sortByRow(std::span(source_).subspan(first, last - first), values, width_);
    for (std::size_t interval = first; interval < last; ++interval) {
      end_[interval] = dataset.end[source_[interval]];
      std::copy_n(rowOf(source_[interval]), width_, &values_[interval * width_]);
    }
  }
}

void Stream::countOccurrences() {
  std::vector<int> counts(isTarget_.size());
  const auto countOf = [&](int interval) -> int& { return counts[static_cast<int>(value(interval, 0))]; };
  for (std::size_t recording = 0; recording + 1 < offsets_.size(); ++recording) {
    const int first = offsets_[recording], last = offsets_[recording + 1];
    for (int interval = first, counted = first; interval < last; ++interval) {
      while (counted < laterStart_[interval]) ++countOf(counted++);
      occurrences_.push_back(countOf(interval));
    }
    for (int interval = first; interval < last; ++interval) countOf(interval) = 0;
  }
}

std::vector<Point> Stream::pointsWith(bool silence) const {
  std::vector<Point> points;
  std::vector<double> ends = end_;
  for (std::size_t recording = 0; recording + 1 < offsets_.size(); ++recording) {
    const int first = offsets_[recording], last = offsets_[recording + 1];
    std::sort(ends.data() + first, ends.data() + last);
    double now = kMissing;
    for (int started = first, ended = first; ended < last;) {
      const Point point{std::min(started < last ? start_[started] : kInfinity, ends[ended]), now, first, started};
      bool isDue = silence;
      for (; started < last && start_[started] == point.time; ++started) isDue = isDue || isTarget(started);
      while (ended < last && ends[ended] == point.time) ++ended;
      if (isDue) points.push_back(point);
      now = point.time;
    }
    if (vocabulary_.ends && last > first) points.push_back({kInfinity, now, first, last});
  }
  return points;
}

Point Stream::pointAt(double time) const {
  Point point{snapTime(time)};
  for (; point.known < offsets_[1] && start_[point.known] < point.time; ++point.known) {
    point.now = std::fmax(point.now, end_[point.known] < point.time ? end_[point.known] : start_[point.known]);
  }
  return point;
}

double Stream::nextTargetStart(const Point& point) const {
  for (int interval = point.known; interval < recordingEnd_[point.first]; ++interval) {
    if (isTarget(interval)) return start_[interval];
  }
  return kMissing;
}

void Stream::outcomeAt(const Point& point, std::vector<double>& outcome) const {
  const int last = point.first < size() ? recordingEnd_[point.first] : 0;
  outcome.assign(point.isAtEnd() ? vocabulary_.outputs.size() : 0, kMissing);
  for (int interval = point.known; interval < last && start_[interval] == point.time; ++interval) {
    if (!isTarget(interval)) continue;
    for (const int attribute : vocabulary_.outputs) outcome.push_back(value(interval, attribute));
  }
  const std::size_t width = vocabulary_.outputs.size();
  if (outcome.size() <= width) return;
  const std::vector<double> unsorted = outcome;
  std::vector<int> order = indicesBelow(outcome.size() / width);
  sortByRow(order, unsorted, width);
  for (std::size_t at = 0; at < order.size(); ++at) {
    std::copy_n(&unsorted[order[at] * width], width, &outcome[at * width]);
  }
}

const std::vector<int>& Stream::intervalsOf(const RuleVariable& kind) const {
  const int id = kinds_.intern(std::array<double, 3>{1.0 * kind.action, 1.0 * kind.attribute, kind.value});
  if (id < intervalsOfKind_.size()) return intervalsOfKind_[id];
  std::vector<int>& intervals = intervalsOfKind_.emplace_back();
  for (int interval = 0; interval < size(); ++interval) {
    if (kind.action != kNone && value(interval, 0) != kind.action) continue;
    if (kind.attribute == kNone || value(interval, kind.attribute) == kind.value) intervals.push_back(interval);
  }
  return intervals;
}

void Stream::findLatest(const RuleVariable& kind, std::span<const Point> points, std::vector<int>& latest,
                        int depth) const {
  const std::vector<int>& intervals = intervalsOf(kind);
  const std::size_t stride = points.size();
  depth = std::min(depth, vocabulary_.horizon);
  latest.assign(stride * depth, kNone);
  if (points.empty()) return;
  auto unknown = std::ranges::lower_bound(intervals, points[0].known);
  std::array<int, kLongestHorizon> ranked;
  for (std::size_t at = 0; at < stride; ++at) {
    const Point& point = points[at];
    while (unknown != intervals.end() && *unknown < point.known) ++unknown;
    int found = 0;
    for (auto next = unknown; found < vocabulary_.horizon && next != intervals.begin() && next[-1] >= point.first;
         ++found) {
      const int interval = *--next;
      if (found >= depth && laterStart_[interval] != laterStart_[ranked[found - 1]]) break;
      // Of those that start together, the one that is known to end later counts as later.
      int place = found;
      for (; place > 0 && laterStart_[ranked[place - 1]] == laterStart_[interval] &&
             knownEnd(ranked[place - 1], point) < knownEnd(interval, point);
           --place) {
        ranked[place] = ranked[place - 1];
      }
      ranked[place] = interval;
    }
    for (int rank = 0; rank < std::min(found, depth); ++rank) latest[rank * stride + at] = ranked[rank];
  }
}

void Stream::measure(const RuleNode& leaf, std::span<const Point> points, const int* first, const int* second,
                     double* measured) const {
  const int variables = leaf.variableCount();
  const double absent = leaf.type == RuleNodeType::count ? 0
                        : leaf.type == RuleNodeType::lag ? vocabulary_.horizon
                                                         : kMissing;
  for (std::size_t at = 0; at < points.size(); ++at) {
    if (variables == 0) {
      measured[at] = measureMoment(leaf.type, points[at]);
    } else if (first[at] == kNone || (variables == 2 && second[at] == kNone)) {
      measured[at] = absent;
    } else {
      measured[at] = variables == 1 ? measureOne(leaf, points[at], first[at])
                                    : measurePair(leaf, points[at], first[at], second[at]);
    }
  }
}

double Stream::measureMoment(RuleNodeType type, const Point& point) const {
  using enum RuleNodeType;
  const int recent = std::min(point.known - point.first, vocabulary_.horizon);
  switch (type) {
    case timeOfDay:
      return remainderOf(point.now, kSecondsPerDay);
    case timeFromNoon:
      return remainderOf(point.now - kSecondsPerDay / 2, kSecondsPerDay);
    case dayOfWeek:
      // Monday is 0, and 1970 began on a Thursday.
      return remainderOf(std::floor(point.now / kSecondsPerDay) + 3, 7);
    case elapsed:
      return point.hasHistory() ? snapTime(point.now - start_[point.first]) : kMissing;
    case eventCount:
      return recent;
    default: {
      int open = 0;
      for (int interval = point.known - recent; interval < point.known; ++interval)
        open += knownEnd(interval, point) == kInfinity;
      return open;
    }
  }
}

double Stream::measureOne(const RuleNode& leaf, const Point& point, int a) const {
  using enum RuleNodeType;
  const double end = knownEnd(a, point);
  const bool isOver = end < kInfinity;
  switch (leaf.type) {
    case attribute:
      return value(a, leaf.attribute);
    case count:
      return std::min(occurrences_[a], vocabulary_.horizon);
    case lag:
      return std::min(point.known - laterStart_[a], vocabulary_.horizon);
    case odd:
      return std::abs(std::fmod(value(a, leaf.attribute), 2));
    case present:
      return 1;
    case entering:
      return start_[a] == point.now;
    case existing:
      return start_[a] < point.now && !isOver;
    case leaving:
      return end == point.now;
    case left:
      return end < point.now;
    case ongoing:
      return !isOver;
    case sinceStart:
      return snapTime(point.now - start_[a]);
    case sinceEnd:
      return isOver ? snapTime(point.now - end) : kMissing;
    default:
      return isOver ? snapTime(end - start_[a]) : kMissing;
  }
}

double Stream::measurePair(const RuleNode& leaf, const Point& point, int a, int b) const {
  using enum RuleNodeType;
  if (leaf.type < relation) return compareAttributes(leaf, a, b);
  const double end = knownEnd(a, point), otherEnd = knownEnd(b, point);
  switch (leaf.type) {
    case relation:
      return static_cast<int>(relationOf(start_[a], end, start_[b], otherEnd));
    case intersects:
      return start_[a] < otherEnd && start_[b] < end;
    case startOrder:
      return signOf(start_[a], start_[b]);
    case endOrder:
      return signOf(end, otherEnd);
    case durationOrder:
      return std::max(end, otherEnd) < kInfinity ? signOf(snapTime(end - start_[a]), snapTime(otherEnd - start_[b]))
                                                 : kMissing;
    case startGap:
      return snapTime(start_[b] - start_[a]);
    default:
      return end < kInfinity ? snapTime(start_[b] - end) : kMissing;
  }
}

double Stream::compareAttributes(const RuleNode& leaf, int a, int b) const {
  using enum RuleNodeType;
  if (leaf.type == distance) {
    const double across = value(a, leaf.attribute) - value(b, leaf.attribute);
    const double along = value(a, leaf.otherAttribute) - value(b, leaf.otherAttribute);
    return std::sqrt(across * across + along * along);
  }
  const double first = value(a, leaf.attribute), second = value(b, leaf.otherAttribute);
  if (std::isnan(first) || std::isnan(second)) return kMissing;
  switch (leaf.type) {
    case same:
      return first == second;
    case order:
      return signOf(first, second);
    case difference:
      return snapTime(first - second);
    case spread:
      return snapTime(std::abs(first - second));
    default:
      return snapTime(first + second);
  }
}

}  // namespace tempolearn::rules
