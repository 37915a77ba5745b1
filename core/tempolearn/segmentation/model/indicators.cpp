#include "tempolearn/segmentation/model/indicators.h"

#include <algorithm>

namespace tempolearn::segmentation {

std::vector<Change> changesOf(const Dataset& stream, int recording, std::span<const int> actionOf) {
  std::vector<Change> changes;
  changes.reserve(2 * (stream.offsets[recording + 1] - stream.offsets[recording]));
  std::vector<int> latestEnd(actionOf.size(), -1);
  for (int at = stream.offsets[recording]; at < stream.offsets[recording + 1]; ++at) {
    const int action = actionOf[stream.action[at]];
    if (action < 0) continue;
    int& end = latestEnd[stream.action[at]];
    const bool isRepeat = end >= 0 && stream.start[at] < changes[end].time;
    changes.push_back({stream.start[at], action, true, isRepeat});
    if (isRepeat) {
      changes[end].time = std::max(changes[end].time, stream.end[at]);
    } else {
      end = static_cast<int>(changes.size());
      changes.push_back({stream.end[at], action, false});
    }
  }
  std::stable_sort(changes.begin(), changes.end());
  return changes;
}

void IndicatorReader::take(const Change& change, std::vector<Episode>& episodes) {
  if (ahead && change.isRepeat) return;
  const int action = change.action;
  const Slice now = ahead ? -1 - sliceAt(change.time, slice) : sliceAt(change.time, slice);
  const bool isStart = change.isStart != ahead;
  episodes.push_back({{ahead, isStart ? IndicatorKind::started : IndicatorKind::ended, action}, {now, kNever}});

  if (now < changedAt[action]) return;
  if (!isStart && onSince[action] != kNever)
    episodes.push_back({{ahead, IndicatorKind::during, action}, {onSince[action], now + 1}});
  onSince[action] = isStart ? std::min(onSince[action], now) : kNever;
  changedAt[action] = now;

  if (now < last.slices.from) return;
  if (last.slices.to == kNever) episodes.push_back({last.indicator, {last.slices.from, now}});
  last = {{ahead, isStart ? IndicatorKind::lastStarted : IndicatorKind::lastEnded, action}, {now, kNever}};
  if (!isStart) return;

  const auto place = std::find(starters.begin(), starters.end() - 1, action);
  std::copy_backward(starters.begin(), place, place + 1);
  starters[0] = action;
  for (const int earlier : std::span(starters).subspan(1)) {
    if (earlier >= 0) episodes.push_back({{ahead, IndicatorKind::sequence, action, earlier}, {now, kNever}});
  }
}

void IndicatorReader::addOngoing(std::vector<Episode>& episodes) const {
  if (last.slices.to == kNever) episodes.push_back(last);
  for (int action = 0; action < onSince.size(); ++action) {
    const Slice since = onSince[action];
    if (since != kNever) episodes.push_back({{ahead, IndicatorKind::during, action}, {since, kNever}});
  }
}

}  // namespace tempolearn::segmentation
