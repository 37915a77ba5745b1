#include "tempolearn/segmentation/model/live_segmenter.h"

#include <algorithm>

#include "tempolearn/common/error.h"
#include "tempolearn/data/time.h"

namespace tempolearn::segmentation {
namespace {

constexpr int kMostPending = 1'000'000;
/// One call works through no more, so that a wrong time cannot stall a service or spoil its clock.
constexpr Slice kLongestLeap = 10'000'000;

}  // namespace

LiveSegmenter::LiveSegmenter(const Segmenter& segmenter)
    : model_(segmenter.model()), scanner_(model_.features, false) {}

bool LiveSegmenter::note(const std::string& action, double time, bool isStart) {
  sliceAt(time, model_.features.slice);
  const int number = model_.features.find(action);
  if (number < 0) return false;
  if (pending_.size() >= kMostPending) {
    fail(ErrorCode::tooLarge, "A million events are waiting for their time. Call advance() as time passes.");
  }
  pending_.insert({snapTime(time), number, isStart});
  return true;
}

int LiveSegmenter::label(SliceRange window, double until, FeatureScanner& scanner, SegmentWriter& writer,
                         Segments& finished) const {
  const auto isDue = [&](const Change& change) {
    return change.time <= until && sliceAt(change.time, model_.features.slice) < window.to;
  };
  const std::vector<Change> due(pending_.begin(), std::ranges::find_if_not(pending_, isDue));
  std::vector<FeatureSpan> spans;
  scanner.scan(due, window, spans);
  writer.add(SpanTable(window, std::move(spans)), finished);
  return static_cast<int>(due.size());
}

LiveSegments LiveSegmenter::advance(double time) {
  const double length = model_.features.slice;
  time = snapTime(time);
  const double before = writer_ ? now_ : pending_.empty() ? time : std::min(time, pending_.begin()->time);
  Slice settled = sliceAt(before, length);
  const Slice present = std::max(settled, sliceAt(time, length));
  if (present - settled > kLongestLeap) {
    fail(ErrorCode::tooLarge, "From ", before, " to ", time, " is more than ten million slices of ", length,
         ". Check the unit of time: dates are counted in seconds.");
  }
  if (!writer_) writer_.emplace(model_, true, 0, before);
  now_ = std::max(before, time);

  LiveSegments answer;
  while (settled < present) {
    const SliceRange window = {settled, std::min(present, settled + kLongestWindow)};
    const int taken = label(window, now_, scanner_, *writer_, answer.finished);
    pending_.erase(pending_.begin(), std::next(pending_.begin(), taken));
    settled = window.to;
  }
  FeatureScanner trialScanner = scanner_;
  SegmentWriter trialWriter = *writer_;
  Segments notYetFinal;
  label({present, present + 1}, now_, trialScanner, trialWriter, notYetFinal);
  trialWriter.finish(now_, notYetFinal);
  answer.current = notYetFinal.back();
  return answer;
}

}  // namespace tempolearn::segmentation
