#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "tempolearn/data/live_history.h"
#include "tempolearn/segmentation/model/live_decoder.h"
#include "tempolearn/segmentation/model/segmenter.h"

namespace tempolearn::segmentation {

struct LiveSegments {
  /// Those that have become final since the last answer.
  Segments finished;
  /// The segment that goes on now. Its latest slice is not over, so that part can still change.
  LabelledSpan current;
  TEMPOLEARN_FIELDS(finished, current)
};

/// How far the labelling of one recording has come.
struct LabellingProgress {
  /// The recording's clock; NaN until it first moves.
  double now = kMissing;
  /// Both have read all the slices before that of `now`.
  FeatureScanner scanner;
  LiveDecoder decoder;
  TEMPOLEARN_FIELDS(now, scanner, decoder)
};

struct SavedLabelling {
  std::string recording;
  LabellingProgress progress;
  std::vector<Change> unread;
  TEMPOLEARN_FIELDS(recording, progress, unread)
};

struct LiveSegmenterState {
  LiveHistoryState history;
  /// A hash of the features and activities that `labellings` refer to.
  int modelHash = 0;
  std::vector<SavedLabelling> labellings;
  TEMPOLEARN_FIELDS(history, modelHash, labellings)
};

/// Labels recordings as they happen, just as Segmenter::segment does with `live`. The segmenter must outlive it.
class LiveSegmenter {
 public:
  /// From the state of another segmenter, such as one before retraining, it reads the remembered events again and
  /// starts a new segment.
  explicit LiveSegmenter(const Segmenter& segmenter, const LiveOptions& options = {},
                         std::optional<LiveSegmenterState> state = {});

  /// Returns whether the model knows the action. An event may lie in the future, or in slices that are already final.
  bool feed(const LiveEvent& event);
  /// Moves a recording's clock on. A time that it has already passed leaves it where it is.
  LiveSegments advance(double time, const std::string& recording = {});
  LiveSegmenterState state() const;

 private:
  struct Labelling {
    LabellingProgress progress;
    /// The changes that no finished slice has taken in.
    std::multiset<Change> unread;
  };

  Labelling& labellingOf(const std::string& recording);
  void restore(SavedLabelling saved, bool isOwn);
  void note(Labelling& labelling, const std::string& action, double time, bool isStart) const;
  /// Labels the slices of a window, and returns the end of the changes that it took in.
  std::multiset<Change>::const_iterator label(SliceRange window, const std::multiset<Change>& unread,
                                              LabellingProgress& progress, Segments& finished) const;

  const SegmenterModel& model_;
  std::map<std::string, Labelling> labellings_;
  LiveHistory history_;
};

}  // namespace tempolearn::segmentation
