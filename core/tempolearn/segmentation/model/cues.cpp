#include "tempolearn/segmentation/model/cues.h"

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

CueReader::CueReader(int actionCount, double slice, bool ahead) : slice_(slice), ahead_(ahead), actions_(actionCount) {}

void CueReader::take(const Change& change, std::vector<Episode>& episodes) {
  if (ahead_ && change.isRepeat) return;
  const int action = change.action;
  const Slice now = ahead_ ? -1 - sliceAt(change.time, slice_) : sliceAt(change.time, slice_);
  const bool isStart = change.isStart != ahead_;
  episodes.push_back({{ahead_, isStart ? CueKind::started : CueKind::ended, action}, {now, kNever}});

  ActionState& state = actions_[action];
  if (now < state.changed) return;
  if (!isStart && state.onSince != kNever)
    episodes.push_back({{ahead_, CueKind::during, action}, {state.onSince, now + 1}});
  state = {isStart ? std::min(state.onSince, now) : kNever, now};

  if (now < last_.slices.from) return;
  if (last_.slices.to == kNever) episodes.push_back({last_.cue, {last_.slices.from, now}});
  last_ = {{ahead_, isStart ? CueKind::lastStarted : CueKind::lastEnded, action}, {now, kNever}};
  if (!isStart) return;

  const auto place = std::find(starters_.begin(), starters_.end() - 1, action);
  std::copy_backward(starters_.begin(), place, place + 1);
  starters_[0] = action;
  for (const int earlier : std::span(starters_).subspan(1)) {
    if (earlier >= 0) episodes.push_back({{ahead_, CueKind::sequence, action, earlier}, {now, kNever}});
  }
}

void CueReader::addOngoing(std::vector<Episode>& episodes) const {
  if (last_.slices.to == kNever) episodes.push_back(last_);
  for (int action = 0; action < actions_.size(); ++action) {
    const Slice since = actions_[action].onSince;
    if (since != kNever) episodes.push_back({{ahead_, CueKind::during, action}, {since, kNever}});
  }
}

}  // namespace tempolearn::segmentation
