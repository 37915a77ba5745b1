// An indicator is a plain fact about a moment of a stream, such as "the fridge started" or "the door was the last thing
// to change". It holds for episodes, and a feature is an indicator whose episode began within some lag.
//
// Indicators that look ahead are the same facts about the stream played backwards, where starts and ends trade places.
#pragma once

#include <compare>
#include <span>
#include <vector>

#include "tempolearn/data/dataset.h"
#include "tempolearn/segmentation/model/slices.h"

namespace tempolearn::segmentation {

TEMPOLEARN_ENUM(IndicatorKind, started, ended, sequence, during, lastStarted, lastEnded, hours)

struct Indicator {
  bool ahead = false;
  IndicatorKind kind = IndicatorKind::started;
  /// For `hours`, the first of kHoursInIndicator hours of the day.
  int action = 0;
  /// For a `sequence`, an action that started shortly before.
  int earlier = 0;
  TEMPOLEARN_FIELDS(ahead, kind, action, earlier)

  auto operator<=>(const Indicator&) const = default;
  /// Whether it tells of one moment, so that its episodes fade and never end.
  bool isEvent() const { return kind <= IndicatorKind::sequence; }
};

inline constexpr int kHoursInIndicator = 3;

struct Episode {
  Indicator indicator;
  SliceRange slices;
  TEMPOLEARN_FIELDS(indicator, slices)
};

/// An action is either on or off. It can start again while it is on, and then ends once.
struct Change {
  double time = 0;
  int action = 0;
  bool isStart = true;
  bool isRepeat = false;
  TEMPOLEARN_FIELDS(time, action, isStart, isRepeat)

  /// The changes of one action at one time tie, and keep the order in which they came.
  bool operator<(const Change& other) const { return time != other.time ? time < other.time : action < other.action; }
};

/// `actionOf` renumbers the stream's actions, and leaves out those that it maps to -1.
std::vector<Change> changesOf(const Dataset& stream, int recording, std::span<const int> actionOf);

/// Follows a stream's changes in bounded memory, and tells the episodes of every indicator but `hours`.
struct IndicatorReader {
  IndicatorReader() = default;
  IndicatorReader(int actionCount, double slice, bool ahead)
      : slice(slice), ahead(ahead), onSince(actionCount, kNever), changedAt(actionCount, -kNever) {}

  double slice = 1;
  bool ahead = false;
  /// For each action.
  std::vector<Slice> onSince, changedAt;
  /// The latest different actions to start, newest first.
  std::vector<int> starters = {-1, -1, -1};
  /// The episode of the latest change.
  Episode last = {{}, {-kNever, -kNever}};
  TEMPOLEARN_FIELDS(slice, ahead, onSince, changedAt, starters, last)

  /// Reading ahead, it takes the changes from last to first, and slice s is called -1 - s. Adds the episodes that this
  /// change ends, and those of its events. A change that comes late counts as an event, but undoes nothing newer.
  void take(const Change& change, std::vector<Episode>& episodes);
  void addOngoing(std::vector<Episode>& episodes) const;
};

}  // namespace tempolearn::segmentation
