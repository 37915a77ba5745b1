#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tempolearn/data/live_history.h"
#include "tempolearn/recognition/model/recognizer.h"
#include "tempolearn/sensing/signals.h"

namespace tempolearn {

struct LiveRecognitionOptions {
  double window = kInfinity;
  LiveOptions history;

  OptionTable table();
};

/// Answers for a recording that is still going on, as `Recognizer` would for what has happened of it.
///
/// With `signals` it takes samples: a sample is an instant whose numeric attributes are the values of the series.
class LiveRecognizer {
 public:
  /// The recogniser must outlive this.
  explicit LiveRecognizer(const Recognizer& recognizer, std::vector<SeriesEncoding> signals = {},
                          const LiveRecognitionOptions& options = {}, std::optional<LiveHistoryState> state = {});

  /// Returns whether the event's action is known.
  bool feed(LiveEvent event) { return history_.feed(std::move(event)).isKnown; }
  LiveHistoryState state() const { return history_.state(); }

  /// One recording: the intervals within the window that ends at `time`, or else at the latest event.
  Dataset intervals(const std::string& recording, std::optional<double> time) const;
  Recognition recognize(const std::string& recording, std::optional<double> time = {}) const;

 private:
  Dataset intervalsOfSamples(const RecordingHistory& history, TimeSpan span) const;

  const Recognizer& recognizer_;
  std::vector<SeriesEncoding> signals_;
  double window_;
  LiveHistory history_;
};

}  // namespace tempolearn
