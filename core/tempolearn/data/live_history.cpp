#include "tempolearn/data/live_history.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/common/lists.h"
#include "tempolearn/data/time.h"

namespace tempolearn {
namespace {

/// The years 1973 and 5138, in seconds since 1970. Any date since 1973 is past the second when given in milliseconds.
constexpr double kEarliestDate = 1e8, kLatestDate = 1e11;
/// Larger times are kept for models to mean "after everything".
constexpr double kLargestTime = 1e299;
/// So few recordings cost little memory, so none of them is dropped for being idle.
constexpr std::size_t kAlwaysKept = 1000;
constexpr int kMostStrayEnds = 2 * LiveHistory::kRecentIntervals;

void insertByStart(std::vector<LiveInterval>& intervals, LiveInterval interval) {
  const auto place = std::ranges::upper_bound(intervals, interval.start, {}, &LiveInterval::start);
  intervals.insert(place, std::move(interval));
}

/// Whether an end fits an interval: it may leave out the id and any of the attributes.
bool canEnd(const LiveInterval& end, const LiveInterval& interval) {
  const auto isShared = [&](const LiveAttribute& attribute) {
    return std::ranges::find(interval.attributes, attribute) != interval.attributes.end();
  };
  return interval.start <= end.start && interval.action == end.action && (end.id.empty() || end.id == interval.id) &&
         std::ranges::all_of(end.attributes, isShared);
}

bool isRepeatAmong(const std::vector<LiveInterval>& intervals, const LiveInterval& interval) {
  const auto isSame = [&](const LiveInterval& other) {
    return other.id == interval.id && other.action == interval.action;
  };
  return !interval.id.empty() &&
         std::ranges::any_of(std::ranges::equal_range(intervals, interval.start, {}, &LiveInterval::start), isSame);
}

void keepStrayEnd(RecordingHistory& history, LiveInterval end) {
  end.end = end.start;
  insertByStart(history.strayEnds, std::move(end));
  if (history.strayEnds.size() > kMostStrayEnds) history.strayEnds.erase(history.strayEnds.begin());
}

/// Both return whether the event was new.
bool addStart(RecordingHistory& history, LiveInterval interval) {
  if (isRepeatAmong(history.intervals, interval)) return false;
  std::vector<LiveInterval>& ends = history.strayEnds;
  const auto early = std::ranges::find_if(ends, [&](const LiveInterval& end) { return canEnd(end, interval); });
  if (interval.isOpen() && early != ends.end()) {
    interval.end = early->start;
    ends.erase(early);
  }
  insertByStart(history.intervals, std::move(interval));
  return true;
}

bool addEnd(RecordingHistory& history, LiveInterval end) {
  bool hasEndedThen = false;
  for (auto interval = history.intervals.rbegin(); interval != history.intervals.rend(); ++interval) {
    if (!(interval->isOpen() || interval->end == end.start) || !canEnd(end, *interval)) continue;
    if (interval->isOpen()) {
      interval->end = end.start;
      return true;
    }
    hasEndedThen = true;
    if (!end.id.empty()) break;
  }
  if (hasEndedThen || isRepeatAmong(history.strayEnds, end)) return false;
  keepStrayEnd(history, std::move(end));
  return true;
}

int numberOf(std::map<std::string_view, int>& numbers, std::vector<std::string>& names, const std::string& name) {
  const auto [entry, isNew] = numbers.try_emplace(name, static_cast<int>(names.size()));
  if (isNew) names.push_back(name);
  return entry->second;
}

/// As in a file, an attribute is numeric if all its values are numbers.
Attribute columnOf(const std::vector<LiveInterval>& intervals, const std::string& name) {
  Attribute column{name, {}, std::vector<double>(intervals.size(), kMissing)};
  std::vector<std::string> texts(intervals.size());
  bool isNumeric = true;
  for (std::size_t row = 0; row < intervals.size(); ++row) {
    for (const LiveAttribute& attribute : intervals[row].attributes) {
      if (attribute.name != name) continue;
      column.values[row] = attribute.number;
      texts[row] = attribute.category;
      isNumeric = isNumeric && attribute.category.empty();
    }
  }
  std::map<std::string_view, int> numbers;
  for (std::size_t row = 0; row < intervals.size() && !isNumeric; ++row) {
    if (texts[row].empty() && !std::isnan(column.values[row])) texts[row] = joinText(column.values[row]);
    if (!texts[row].empty()) column.values[row] = numberOf(numbers, column.categories, texts[row]);
  }
  return column;
}

void checkIntervals(const std::vector<LiveInterval>& intervals) {
  requireState(std::ranges::is_sorted(intervals, {}, &LiveInterval::start), "its events are out of order");
  for (const LiveInterval& interval : intervals) {
    requireState(std::abs(interval.start) < kLargestTime && interval.end >= interval.start,
                 "an event has an impossible time");
  }
}

}  // namespace

void requireState(bool holds, std::string_view problem) {
  if (!holds) fail(ErrorCode::invalidData, "The live state is damaged: ", problem, ". Restore it, or start afresh.");
}

void requireDate(double time) {
  if (time >= kEarliestDate && time < kLatestDate) return;
  fail(ErrorCode::invalidData, "The model uses the time of day, but ", time,
       " is not a date. Give a Date, or seconds since 1970 (not milliseconds).");
}

OptionTable LiveOptions::table() {
  return {
      {"forgetAfter", &forgetAfter,
       "The time without events after which a recording is dropped, once there are more than 1,000. By default it "
       "comes from the training data.",
       Range::above(0).orInfinity()},
      {"maxRecordings", &maxRecordings, "The most recordings to keep. Past it, the one idle for longest is dropped.",
       Range::atLeast(1)},
  };
}

double RecordingHistory::strayEndBefore(double time) const {
  const auto after = std::ranges::lower_bound(strayEnds, time, {}, &LiveInterval::start);
  return after == strayEnds.begin() ? kMissing : after[-1].start;
}

void RecordingHistory::requireWholeAt(double time) const {
  if (time >= wholeFrom) return;
  fail(ErrorCode::invalidData, "The history before ", wholeFrom, " is no longer whole. Ask about that time or later.");
}

Dataset RecordingHistory::toDataset(double openEnd) const {
  IntervalTable table{.recordings = {recording}};
  table.recording.resize(intervals.size());
  std::map<std::string_view, int> actions, attributes;
  std::vector<std::string> attributeNames;
  for (const LiveInterval& interval : intervals) {
    table.action.push_back(numberOf(actions, table.actions, interval.action));
    table.start.push_back(interval.start);
    table.end.push_back(interval.isOpen() ? std::max(interval.start, openEnd) : interval.end);
    for (const LiveAttribute& attribute : interval.attributes) numberOf(attributes, attributeNames, attribute.name);
  }
  for (const std::string& name : attributeNames) table.attributes.push_back(columnOf(intervals, name));
  return buildDataset(std::move(table));
}

LiveHistory::LiveHistory(LiveSettings settings, const LiveOptions& options, LiveHistoryState state)
    : settings_(std::move(settings)), maxRecordings_(options.maxRecordings), clock_(state.clock) {
  validate(options);
  settings_.forgetAfter = options.forgetAfter.value_or(settings_.forgetAfter);
  requireState(clock_ < kLargestTime, "its clock is not a time");
  for (RecordingHistory& history : state.recordings) {
    checkIntervals(history.intervals);
    checkIntervals(history.strayEnds);
    const auto place = recordings_.insert(recordings_.end(), std::move(history));
    requireState(places_.emplace(place->recording, place).second, "it has a recording twice");
  }
}

double LiveHistory::checkedTime(double time) const {
  if (!(std::abs(time) < kLargestTime)) {
    fail(ErrorCode::invalidData, "The time is ", time, "; it must be a finite number or a Date.");
  }
  // Where times are not known to be dates, only a leap far past all that came before shows a wrong unit.
  const double largestSoFar = std::fmax(settings_.trainingTime, std::isfinite(clock_) ? clock_ : kMissing);
  if (time >= kLatestDate && (settings_.dates || time > 100 * largestSoFar)) {
    fail(ErrorCode::invalidData, "The time ", time, " looks like milliseconds, as from Date.now(). Give a Date, or a ",
         "number in the training data's unit: for dates, seconds since 1970 and not milliseconds.");
  }
  if (settings_.usesTimeOfDay) requireDate(time);
  return snapTime(time);
}

const RecordingHistory& LiveHistory::of(std::string_view recording) const {
  static const RecordingHistory empty;
  const auto found = places_.find(recording);
  return found == places_.end() ? empty : *found->second;
}

LiveReceipt LiveHistory::feed(LiveEvent event) {
  if (event.type == LiveEventType::finish) {
    const auto found = places_.find(event.recording);
    if (found == places_.end()) return {.isKnown = false, .isNew = false};
    forget(found->second);
    return {};
  }
  LiveInterval& interval = event.interval;
  if (interval.action.empty()) fail(ErrorCode::invalidData, "An event has no action. Give it one.");
  const double start = interval.start = checkedTime(interval.start);
  interval.end = event.type == LiveEventType::whole ? checkedTime(interval.end) : kInfinity;
  if (interval.end < start) {
    fail(ErrorCode::invalidData, "\"", interval.action, "\" ends at ", interval.end, ", before its start at ", start,
         ". Correct the start or the end.");
  }
  const double latest = interval.isOpen() ? start : interval.end;
  clock_ = std::max(clock_, latest);

  RecordingHistory& history = hear(event.recording);
  history.first = std::min(history.first, start);
  history.latest = std::max(history.latest, latest);
  LiveReceipt receipt{.isKnown = indexIn(settings_.knownActions, interval.action) >= 0};
  receipt.isNew = (event.type == LiveEventType::end ? addEnd : addStart)(history, std::move(interval));
  if (history.intervals.size() >= std::max(history.thinAt, 3 * kRecentIntervals / 2)) thin(history);
  return receipt;
}

RecordingHistory& LiveHistory::hear(const std::string& recording) {
  const auto found = places_.find(recording);
  if (found == places_.end()) {
    const auto place = recordings_.insert(recordings_.end(), {recording});
    places_.emplace(place->recording, place);
  } else {
    recordings_.splice(recordings_.end(), recordings_, found->second);
  }
  recordings_.back().heardAt = clock_;
  forgetIdle();
  return recordings_.back();
}

void LiveHistory::forget(Place place) {
  if (settings_.onForget) settings_.onForget(*place);
  places_.erase(place->recording);
  recordings_.erase(place);
}

void LiveHistory::forgetIdle() {
  const auto isIdle = [&](const RecordingHistory& history) {
    return recordings_.size() > kAlwaysKept && clock_ - history.heardAt > settings_.forgetAfter;
  };
  while (recordings_.size() > maxRecordings_ || isIdle(recordings_.front())) forget(recordings_.begin());
}

void LiveHistory::thin(RecordingHistory& history) const {
  std::vector<LiveInterval>& intervals = history.intervals;
  const int count = static_cast<int>(intervals.size());
  const double from = std::max(history.wholeFrom, intervals[count - kRecentIntervals].start);
  std::vector<bool> isNeeded(count);
  if (settings_.needed) {
    for (const int index : settings_.needed(history, from)) isNeeded[index] = true;
  } else {
    for (int at = std::max(0, count - 4 * kRecentIntervals); at < count; ++at) isNeeded[at] = intervals[at].isOpen();
  }
  history.wholeFrom = from;

  // An end is still the latest thing to have happened after its interval has gone. Of the old ones, one is enough.
  double lastOldEnd = -kInfinity;
  std::vector<LiveInterval> kept;
  for (int at = 0; at < count; ++at) {
    LiveInterval& interval = intervals[at];
    if ((isNeeded[at] || interval.start >= from) && count - at <= kMostIntervals) {
      kept.push_back(std::move(interval));
    } else if (interval.end < from) {
      lastOldEnd = std::max(lastOldEnd, interval.end);
    } else if (!interval.isOpen()) {
      keepStrayEnd(history, {.start = interval.end});
    }
  }
  lastOldEnd = std::fmax(lastOldEnd, history.strayEndBefore(from));
  std::erase_if(history.strayEnds, [&](const LiveInterval& end) { return end.start < from; });
  if (std::isfinite(lastOldEnd)) keepStrayEnd(history, {.start = lastOldEnd});
  intervals = std::move(kept);
  history.thinAt = static_cast<int>(intervals.size() + intervals.size() / 4) + kRecentIntervals / 4;
}

}  // namespace tempolearn
