#include "tempolearn/segmentation/training/annotation.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/common/lists.h"
#include "tempolearn/common/options.h"
#include "tempolearn/common/order.h"
#include "tempolearn/data/time.h"
#include "tempolearn/segmentation/model/segmenter_model.h"

namespace tempolearn::segmentation {
namespace {

int matchingRecording(const Dataset& stream, const Dataset& activities, int recording) {
  if (stream.recordingCount() == 1 && activities.recordingCount() == 1) return 0;
  const std::string& name = activities.recordings[recording];
  if (const int found = indexIn(stream.recordings, name); found >= 0) return found;
  fail(ErrorCode::invalidData, "The activities are of a recording \"", name,
       "\", which the stream lacks. Name the recordings alike in both.");
}

/// How long a table may stay silent and still be kept: its longest pause, or else the mean length of an activity.
double longestSilence(std::span<const LabelledSpan> segments) {
  double longestPause = 0, totalLength = 0;
  double reached = segments[0].start;
  for (const LabelledSpan& segment : segments) {
    longestPause = std::max(longestPause, segment.start - reached);
    totalLength += segment.end - segment.start;
    reached = std::max(reached, segment.end);
  }
  return std::max(longestPause, totalLength / static_cast<double>(segments.size()));
}

/// The part of `kept` in each calendar day that has an activity.
void addLabelledDays(std::span<const LabelledSpan> segments, const LabelledSpan& kept, Segments& periods) {
  Slice day = -kNever;
  for (const LabelledSpan& segment : segments) {
    const SliceRange days = slicesOf(segment.start, segment.end, kDaySeconds);
    for (day = std::max(day, days.from); day < days.to; ++day) {
      periods.push_back({.recording = kept.recording,
                         .start = std::max(kept.start, sliceStart(day, kDaySeconds)),
                         .end = std::min(kept.end, sliceStart(day + 1, kDaySeconds))});
    }
  }
}

/// The largest length that is at most this one and easy to read: 1, 2 or 5 times a power of ten, or a clock's 15,
/// 30, 60...
double roundLength(double length) {
  for (const double clock : {3600, 1800, 900, 600, 300, 120, 60, 30, 15}) {
    if (length >= clock && length < 5000) return clock;
  }
  double decade = 1;
  while (decade > length) decade /= 10;
  while (decade * 10 <= length) decade *= 10;
  return snapTime(decade * (length >= 5 * decade ? 5 : length >= 2 * decade ? 2 : 1));
}

/// Returns whether the activities meet the stream at all.
bool addRecording(const Dataset& stream, const Dataset& activities, int recording, Annotation& annotation) {
  const int count = activities.offsets[recording + 1] - activities.offsets[recording];
  const bool isObserved = !std::isnan(activities.observedStart[recording]);
  if (count == 0 && !isObserved) return false;
  LabelledSpan kept = extentOf(activities, recording);
  kept.recording = matchingRecording(stream, activities, recording);
  for (int at = activities.offsets[recording]; at < activities.offsets[recording + 1]; ++at) {
    annotation.segments.push_back(
        {kept.recording, activities.action[at] + 1, activities.start[at], activities.end[at]});
  }
  const LabelledSpan seen = extentOf(stream, kept.recording);
  const bool meets = kept.start <= seen.end && seen.start <= kept.end;
  if (isObserved) {
    annotation.periods.push_back({.recording = kept.recording,
                                  .start = activities.observedStart[recording],
                                  .end = activities.observedEnd[recording]});
    return meets;
  }
  const auto segments = std::span(annotation.segments).last(count);
  const double margin = longestSilence(segments);
  kept.start = std::clamp(seen.start, kept.start - margin, kept.start);
  kept.end = std::clamp(seen.end, kept.end, kept.end + margin);
  if (stream.dates) {
    addLabelledDays(segments, kept, annotation.periods);
  } else {
    annotation.periods.push_back(kept);
  }
  return meets;
}

}  // namespace

void checkActivityCount(const Dataset& activities) {
  if (activities.actions.size() > kMostActivities) {
    fail(ErrorCode::tooLarge, "There are ", activities.actions.size(), " different activities, and the limit is ",
         kMostActivities, ". Check which column names the activity.");
  }
}

Annotation annotate(const Dataset& stream, const Dataset& activities) {
  checkActivityCount(activities);
  Annotation annotation = {activities.actions};
  bool meets = false;
  for (int recording = 0; recording < activities.recordingCount(); ++recording) {
    meets |= addRecording(stream, activities, recording, annotation);
  }
  if (!meets) {
    fail(ErrorCode::invalidData,
         "No activity falls in the time that the stream covers. Give both their times on one clock and in one unit.");
  }
  return annotation;
}

double chooseSlice(const Annotation& annotation) {
  std::vector<double> lengths;
  double total = 0;
  auto segment = annotation.segments.begin();
  for (const LabelledSpan& period : annotation.periods) {
    total += period.end - period.start;
    const auto isBeforeEnd = [&] {
      return std::pair(segment->recording, segment->start) < std::pair(period.recording, period.end);
    };
    for (; segment != annotation.segments.end() && isBeforeEnd(); ++segment) {
      const bool startsInside = segment->recording == period.recording && segment->start >= period.start;
      if (startsInside && segment->end > segment->start) lengths.push_back(segment->end - segment->start);
    }
  }
  if (lengths.empty()) {
    fail(ErrorCode::invalidData, "No activity has a length. Give the activities their ends, or set the option slice.");
  }
  const std::vector<int> order = ascendingOrder(lengths);
  const double brief = lengths[order[order.size() / 4]];
  const double typical = lengths[order[order.size() / 2]];
  return roundLength(std::max(std::min(brief / 2, typical / 8), total / 1e8));
}

}  // namespace tempolearn::segmentation
