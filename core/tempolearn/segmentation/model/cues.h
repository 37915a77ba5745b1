// A cue is a plain fact about a moment of a stream, such as "the fridge started" or "the door was the last thing to
// change". It holds for episodes, and a feature is a cue whose episode began less than some reach ago.
//
// Cues that look ahead are the same facts about the stream played backwards, where starts and ends trade places.
#pragma once

#include <array>
#include <compare>
#include <span>
#include <vector>

#include "tempolearn/data/dataset.h"
#include "tempolearn/segmentation/model/slices.h"

namespace tempolearn::segmentation {

TEMPOLEARN_ENUM(CueKind, started, ended, sequence, during, lastStarted, lastEnded, hours)

struct StreamCue {
  bool ahead = false;
  CueKind kind = CueKind::started;
  /// For `hours`, the first of kCueHours hours of the day.
  int action = 0;
  /// For a `sequence`, an action that started shortly before.
  int earlier = 0;
  TEMPOLEARN_FIELDS(ahead, kind, action, earlier)

  auto operator<=>(const StreamCue&) const = default;
  /// Whether it tells of one moment, so that its episodes fade and never end.
  bool isEvent() const { return kind <= CueKind::sequence; }
};

inline constexpr int kCueHours = 3;

struct Episode {
  StreamCue cue;
  SliceRange slices;
};

/// An action is either on or off. It can start again while it is on, and then ends once.
struct Change {
  double time = 0;
  int action = 0;
  bool isStart = true;
  bool isRepeat = false;

  /// The changes of one action at one time tie, and keep the order in which they came.
  bool operator<(const Change& other) const { return time != other.time ? time < other.time : action < other.action; }
};

/// `actionOf` renumbers the stream's actions, and leaves out those that it maps to -1.
std::vector<Change> changesOf(const Dataset& stream, int recording, std::span<const int> actionOf);

/// Follows a stream's changes in bounded memory, and tells the episodes of every cue but `hours`.
class CueReader {
 public:
  CueReader(int actionCount, double slice, bool ahead);

  /// Reading ahead, it takes the changes from last to first, and slice s is called -1 - s. Adds the episodes that this
  /// change ends, and those of its events. A change that comes late counts as an event, but undoes nothing newer.
  void take(const Change& change, std::vector<Episode>& episodes);
  void addOngoing(std::vector<Episode>& episodes) const;

 private:
  struct ActionState {
    Slice onSince = kNever;
    Slice changed = -kNever;
  };

  double slice_;
  bool ahead_;
  std::vector<ActionState> actions_;
  /// The latest different actions to start, newest first.
  std::array<int, 3> starters_ = {-1, -1, -1};
  Episode last_ = {{}, {-kNever, -kNever}};
};

}  // namespace tempolearn::segmentation
