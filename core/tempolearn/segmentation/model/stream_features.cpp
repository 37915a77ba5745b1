#include "tempolearn/segmentation/model/stream_features.h"

#include <algorithm>

#include "tempolearn/common/lists.h"

namespace tempolearn::segmentation {
namespace {

constexpr int kChangesInWindow = 1024;

/// Writes the spans of episodes that come in order for each cue, clipped to a window, and joins those that touch.
class SpanWriter {
 public:
  SpanWriter(const StreamFeatures& features, SliceRange window, std::vector<FeatureSpan>& spans)
      : features_(features), window_(window), spans_(spans), latest_(features.count(true), -1) {}

  void addEpisode(int cue, SliceRange slices) {
    const std::vector<int>& reaches = features_.reaches;
    const StreamCue& fact = features_.cues[cue];
    for (int level = 0; level < reaches.size() && fact.kind != CueKind::hours; ++level) {
      add(features_.featureOf(cue, level), slices.from, std::min(slices.to, slices.from + reaches[level]));
    }
    if (!fact.isEvent()) add(features_.featureOf(cue, features_.levels() - 1), slices.from, slices.to);
  }

  void addHours(int cue) {
    const double slice = features_.slice;
    const Slice lastDay = sliceAt(sliceStart(window_.to, slice), kDaySeconds);
    for (Slice day = sliceAt(sliceStart(window_.from, slice), kDaySeconds) - 1; day <= lastDay; ++day) {
      const double start = sliceStart(day, kDaySeconds) + 3600 * features_.cues[cue].action;
      addEpisode(cue, {sliceAt(start, slice), sliceAt(start + 3600 * kCueHours, slice)});
    }
  }

  void add(int feature, Slice from, Slice to) {
    from = std::max(from, window_.from) - window_.from;
    to = std::min(to, window_.to) - window_.from;
    if (from >= to) return;
    int& latest = latest_[feature];
    if (latest >= 0 && spans_[latest].to >= from) {
      spans_[latest].to = std::max<int>(spans_[latest].to, static_cast<int>(to));
    } else {
      latest = static_cast<int>(spans_.size());
      spans_.push_back({feature, static_cast<int>(from), static_cast<int>(to)});
    }
  }

 private:
  const StreamFeatures& features_;
  SliceRange window_;
  std::vector<FeatureSpan>& spans_;
  /// For each feature, its latest span.
  std::vector<int> latest_;
};

}  // namespace

int StreamFeatures::count(bool ahead) const {
  const auto end = ahead ? cues.end() : std::ranges::lower_bound(cues, true, {}, &StreamCue::ahead);
  return featureOf(static_cast<int>(end - cues.begin()), 0);
}

int StreamFeatures::find(const std::string& action) const {
  return indexIn(actions, action);
}

std::vector<int> StreamFeatures::numbersOf(const Dataset& stream) const {
  std::vector<int> numbers;
  numbers.reserve(stream.actions.size());
  for (const std::string& action : stream.actions) numbers.push_back(find(action));
  return numbers;
}

FeatureScanner::FeatureScanner(const StreamFeatures& features, bool ahead)
    : features_(&features),
      ahead_(ahead),
      reader_(static_cast<int>(features.actions.size()), features.slice, ahead),
      happened_(features.cues.size(), -kNever) {}

void FeatureScanner::scan(std::span<const Change> changes, SliceRange window, std::vector<FeatureSpan>& spans) {
  const std::size_t firstSpan = spans.size();
  if (ahead_) window = {-window.to, -window.from};
  SpanWriter writer(*features_, window, spans);
  if (!ahead_) writer.add(0, window.from, window.to);
  for (int cue = 0; cue < happened_.size(); ++cue) {
    if (!ahead_ && features_->cues[cue].kind == CueKind::hours) writer.addHours(cue);
    if (happened_[cue] + features_->reaches.back() > window.from) writer.addEpisode(cue, {happened_[cue], kNever});
  }

  std::vector<Episode> episodes;
  for (int at = 0; at < changes.size(); ++at) reader_.take(changes[ahead_ ? changes.size() - 1 - at : at], episodes);
  reader_.addOngoing(episodes);
  for (const auto& [fact, slices] : episodes) {
    const int cue = indexIn(features_->cues, fact);
    if (cue < 0) continue;
    if (fact.isEvent()) happened_[cue] = std::max(happened_[cue], slices.from);
    writer.addEpisode(cue, slices);
  }
  if (!ahead_) return;
  const int size = static_cast<int>(window.size());
  for (FeatureSpan& span : std::span(spans).subspan(firstSpan)) span = {span.feature, size - span.to, size - span.from};
}

WindowReader::WindowReader(const StreamFeatures& features, std::vector<Change> changes, SliceRange range, bool ahead)
    : changes_(std::move(changes)), edges_{range.from}, firstChange_{0}, behind_(features, false) {
  const auto sliceOf = [&](const Change& change) { return sliceAt(change.time, features.slice); };
  const auto firstFrom = [&](Slice slice) {
    return static_cast<int>(std::ranges::lower_bound(changes_, slice, {}, sliceOf) - changes_.begin());
  };
  // Changes outside the range go to the nearest window, where they set the scene.
  for (int first = firstFrom(range.from); edges_.back() < range.to;) {
    Slice end = std::min(range.to, edges_.back() + kLongestWindow);
    if (first + kChangesInWindow < changes_.size())
      end = std::min(end, sliceOf(changes_[first + kChangesInWindow]) + 1);
    first = end == range.to ? static_cast<int>(changes_.size()) : firstFrom(end);
    edges_.push_back(end);
    firstChange_.push_back(first);
  }
  if (ahead) ahead_.emplace_back(features, true);
}

std::span<const Change> WindowReader::changesIn(int window) const {
  return std::span(changes_).subspan(firstChange_[window], firstChange_[window + 1] - firstChange_[window]);
}

bool WindowReader::prepare() {
  const int window = static_cast<int>(edges_.size() - 1 - ahead_.size());
  if (ahead_.empty() || window <= 0) return true;
  std::vector<FeatureSpan> none;
  ahead_.push_back(ahead_.back());
  ahead_.back().scan(changesIn(window), {edges_[window], edges_[window]}, none);
  return false;
}

std::vector<FeatureSpan> WindowReader::take() {
  std::vector<FeatureSpan> spans;
  behind_.scan(changesIn(next_), window(), spans);
  if (!ahead_.empty()) {
    ahead_.back().scan(changesIn(next_), window(), spans);
    ahead_.pop_back();
  }
  ++next_;
  return spans;
}

}  // namespace tempolearn::segmentation
