#include "tempolearn/segmentation/model/features.h"

#include <algorithm>

#include "tempolearn/common/lists.h"

namespace tempolearn::segmentation {
namespace {

constexpr int kChangesInWindow = 1024;

/// Writes the spans of episodes that come in order for each indicator, clipped to a window, and joins those that touch.
class SpanWriter {
 public:
  SpanWriter(const SegmenterFeatures& features, bool ahead, SliceRange window, std::vector<FeatureSpan>& spans)
      : features_(features), window_(window), spans_(spans), latest_(features.count(ahead), -1) {}

  void addEpisode(int indicator, SliceRange slices) {
    const std::vector<int>& lags = features_.lags;
    const Indicator& fact = features_.indicators[indicator];
    for (int level = 0; level < lags.size() && fact.kind != IndicatorKind::hours; ++level) {
      add(features_.featureOf(indicator, level), slices.from, std::min(slices.to, slices.from + lags[level]));
    }
    if (!fact.isEvent()) add(features_.featureOf(indicator, features_.levels() - 1), slices.from, slices.to);
  }

  void addHours(int indicator) {
    const double slice = features_.slice;
    const Slice lastDay = sliceAt(sliceStart(window_.to, slice), kDaySeconds);
    for (Slice day = sliceAt(sliceStart(window_.from, slice), kDaySeconds) - 1; day <= lastDay; ++day) {
      const double start = sliceStart(day, kDaySeconds) + 3600 * features_.indicators[indicator].action;
      addEpisode(indicator, {sliceAt(start, slice), sliceAt(start + 3600 * kHoursInIndicator, slice)});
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
  const SegmenterFeatures& features_;
  SliceRange window_;
  std::vector<FeatureSpan>& spans_;
  /// For each feature, its latest span.
  std::vector<int> latest_;
};

}  // namespace

int SegmenterFeatures::count(bool ahead) const {
  const auto end = ahead ? indicators.end() : std::ranges::lower_bound(indicators, true, {}, &Indicator::ahead);
  return featureOf(static_cast<int>(end - indicators.begin()), 0);
}

bool SegmenterFeatures::usesTimeOfDay() const {
  return std::ranges::count(indicators, IndicatorKind::hours, &Indicator::kind) > 0;
}

int SegmenterFeatures::find(const std::string& action) const {
  return indexIn(actions, action);
}

std::vector<int> SegmenterFeatures::numbersOf(const Dataset& stream) const {
  std::vector<int> numbers;
  numbers.reserve(stream.actions.size());
  for (const std::string& action : stream.actions) numbers.push_back(find(action));
  return numbers;
}

FeatureScanner::FeatureScanner(const SegmenterFeatures& features, bool ahead)
    : reader(static_cast<int>(features.actions.size()), features.slice, ahead),
      happened(features.count(ahead) / features.levels(), -kNever) {}

void FeatureScanner::scan(const SegmenterFeatures& features, std::span<const Change> changes, SliceRange window,
                          std::vector<FeatureSpan>& spans) {
  const std::size_t firstSpan = spans.size();
  if (reader.ahead) window = {-window.to, -window.from};
  SpanWriter writer(features, reader.ahead, window, spans);
  if (!reader.ahead) writer.add(0, window.from, window.to);
  for (int indicator = 0; indicator < happened.size(); ++indicator) {
    if (!reader.ahead && features.indicators[indicator].kind == IndicatorKind::hours) writer.addHours(indicator);
    if (happened[indicator] + features.lags.back() > window.from)
      writer.addEpisode(indicator, {happened[indicator], kNever});
  }

  std::vector<Episode> episodes;
  for (int at = 0; at < changes.size(); ++at)
    reader.take(changes[reader.ahead ? changes.size() - 1 - at : at], episodes);
  reader.addOngoing(episodes);
  for (const auto& [fact, slices] : episodes) {
    const int indicator = indexIn(features.indicators, fact);
    if (indicator < 0 || indicator >= happened.size()) continue;
    if (fact.isEvent()) happened[indicator] = std::max(happened[indicator], slices.from);
    writer.addEpisode(indicator, slices);
  }
  if (!reader.ahead) return;
  const int size = static_cast<int>(window.size());
  for (FeatureSpan& span : std::span(spans).subspan(firstSpan)) span = {span.feature, size - span.to, size - span.from};
}

WindowReader::WindowReader(const SegmenterFeatures& features, std::vector<Change> changes, SliceRange range, bool ahead)
    : features_(features), changes_(std::move(changes)), edges_{range.from}, firstChange_{0}, behind_(features, false) {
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
  ahead_.back().scan(features_, changesIn(window), {edges_[window], edges_[window]}, none);
  return false;
}

std::vector<FeatureSpan> WindowReader::take() {
  std::vector<FeatureSpan> spans;
  behind_.scan(features_, changesIn(next_), window(), spans);
  if (!ahead_.empty()) {
    ahead_.back().scan(features_, changesIn(next_), window(), spans);
    ahead_.pop_back();
  }
  ++next_;
  return spans;
}

}  // namespace tempolearn::segmentation
