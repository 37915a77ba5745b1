// What every live model remembers of the events that it is fed: a history for each recording, in bounded memory.
//
//   a late event                 is put in its place
//   a repeated event             is ignored if it has an id; without one, a second start is a second interval
//   an unknown action            is kept, and reported
//   an end without a start       is kept, and joined to its start if that comes later
//   a time in milliseconds       is refused, and changes nothing
#pragma once

#include <functional>
#include <list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tempolearn/common/options.h"
#include "tempolearn/data/dataset.h"

namespace tempolearn {

struct LiveAttribute {
  std::string name;
  /// Empty for a number.
  std::string category;
  double number = 0;
  TEMPOLEARN_FIELDS(name, category, number)

  bool operator==(const LiveAttribute&) const = default;
};

struct LiveInterval {
  std::string action;
  double start = 0;
  /// Infinity while it is open.
  double end = kInfinity;
  std::vector<LiveAttribute> attributes;
  /// Pairs an end with its start, and lets a repeated message be recognised. May be empty.
  std::string id;
  TEMPOLEARN_FIELDS(action, start, end, attributes, id)

  bool isOpen() const { return end == kInfinity; }
};

/// `whole` is an interval with both its times. `finish` says that the recording is over.
TEMPOLEARN_ENUM(LiveEventType, start, end, whole, finish)

struct LiveEvent {
  LiveEventType type = LiveEventType::whole;
  std::string recording;
  /// For a start or an end, the event's time is `interval.start`.
  LiveInterval interval;
  TEMPOLEARN_FIELDS(type, recording, interval)
};

struct RecordingHistory {
  /// Empty for the events that name no recording.
  std::string recording;
  /// In order of start.
  std::vector<LiveInterval> intervals;
  /// Ends whose intervals are not in memory, as instants in order of time. One with no action has been thinned out.
  std::vector<LiveInterval> strayEnds;
  /// Its first and latest start or end.
  double first = kInfinity, latest = -kInfinity;
  /// Before this time, only the intervals that the model needs have been kept.
  double wholeFrom = -kInfinity;
  /// The number of intervals at which it is next thinned out.
  int thinAt = 0;
  /// The clock, which all recordings share, when its latest event arrived.
  double heardAt = -kInfinity;
  TEMPOLEARN_FIELDS(recording, intervals, strayEnds, first, latest, wholeFrom, thinAt, heardAt)

  /// The latest stray end before a time, or NaN.
  double strayEndBefore(double time) const;
  /// Throws if part of what came just before this time has been thinned out.
  void requireWholeAt(double time) const;
  /// A data set of one recording, whose `row`s index `intervals`. Open intervals end at `openEnd`, or at their start
  /// if that is later.
  Dataset toDataset(double openEnd) const;
};

struct LiveHistoryState {
  /// From the longest idle to the latest heard from.
  std::vector<RecordingHistory> recordings;
  /// The latest time of any event.
  double clock = -kInfinity;
  TEMPOLEARN_FIELDS(recordings, clock)
};

struct LiveOptions {
  std::optional<double> forgetAfter;
  int maxRecordings = 200'000;

  OptionTable table();
};

/// What a model tells its history.
struct LiveSettings {
  /// Sorted. The list must outlive the history.
  std::span<const std::string> knownActions;
  /// Whether training's times were dates, and whether the model uses the time of day and so needs dates.
  bool dates = false, usesTimeOfDay = false;
  /// A time from training, if known. It shows whether times as large as milliseconds since 1970 are to be expected.
  double trainingTime = kMissing;
  /// The default for the option of this name.
  double forgetAfter = kInfinity;
  /// Gives the indices of the intervals that an answer at `time` or later may need. It is called now and then, and
  /// the others that start before `time` are dropped. Without it, the open ones are needed.
  std::function<std::vector<int>(const RecordingHistory&, double time)> needed;
  /// Called before a recording is dropped, so that the model can drop what it holds for it.
  std::function<void(const RecordingHistory&)> onForget;
};

struct LiveReceipt {
  bool isKnown = true;
  /// False for a repeated event, which changed nothing.
  bool isNew = true;
};

class LiveHistory {
 public:
  /// The latest intervals of a recording that are all kept, so that late events and questions about the recent past
  /// get exact answers.
  static constexpr int kRecentIntervals = 64;
  /// No recording keeps more, whatever the model needs.
  static constexpr int kMostIntervals = 100'000;

  /// Checks the state, as it may come from a file.
  explicit LiveHistory(LiveSettings settings, const LiveOptions& options = {}, LiveHistoryState state = {});
  LiveHistory(const LiveHistory&) = delete;
  LiveHistory& operator=(const LiveHistory&) = delete;

  /// An event that is refused changes nothing.
  LiveReceipt feed(LiveEvent event);
  /// The time without its rounding error. Throws unless it is finite and in the model's unit.
  double checkedTime(double time) const;

  /// An empty history, for a recording that has had no event or has been forgotten.
  const RecordingHistory& of(std::string_view recording) const;
  bool has(std::string_view recording) const { return places_.contains(recording); }
  /// Starts an empty history, unless there is one.
  void open(const std::string& recording) { hear(recording); }
  const std::list<RecordingHistory>& recordings() const { return recordings_; }
  double clock() const { return clock_; }
  LiveHistoryState state() const { return {{recordings_.begin(), recordings_.end()}, clock_}; }

 private:
  using Place = std::list<RecordingHistory>::iterator;

  RecordingHistory& hear(const std::string& recording);
  void forget(Place place);
  void forgetIdle();
  void thin(RecordingHistory& history) const;

  LiveSettings settings_;
  int maxRecordings_;
  std::list<RecordingHistory> recordings_;
  /// The keys are views of the names in the list.
  std::map<std::string_view, Place> places_;
  double clock_;
};

/// For a model that uses the time of day: throws unless the time could be a date in seconds since 1970.
void requireDate(double time);

/// Checks an invariant of a live state that came from a file.
void requireState(bool holds, std::string_view problem);

}  // namespace tempolearn
