#include "tempolearn/segmentation/model/live_segmenter.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/data/time.h"

namespace tempolearn::segmentation {
namespace {

constexpr int kMostUnread = 1'000'000;
/// One call works through no more, so that a wrong time cannot stall a service or spoil its clock.
constexpr Slice kLongestLeap = 10'000'000;
/// A recording counts as idle after this many times the longest lag, which is about the length of a long activity.
constexpr double kLagsUntilIdle = 10;

/// FNV-1a.
int hashOf(const SegmenterModel& model) {
  const SegmenterFeatures& features = model.features;
  std::string text = joinText(features.slice);
  for (const std::string& name : features.actions) text += name + '\n';
  for (const std::string& name : model.activities) text += name + '\n';
  for (const auto& [ahead, kind, action, earlier] : features.indicators) {
    text += joinText(static_cast<int>(kind), " ", action, " ", earlier, " ");
  }
  std::uint32_t hash = 2166136261U;
  for (const char byte : text) hash = (hash ^ static_cast<std::uint8_t>(byte)) * 16777619U;
  return static_cast<int>(hash >> 1U);
}

bool areSlices(const std::vector<Slice>& slices, std::size_t count) {
  return slices.size() == count && std::ranges::all_of(slices, [](Slice at) { return -kNever <= at && at <= kNever; });
}

void checkProgress(const LabellingProgress& progress, const LabellingProgress& fresh, int labels) {
  const auto& [reader, happened] = progress.scanner;
  const IndicatorReader& freshReader = fresh.scanner.reader;
  const std::size_t actions = freshReader.onSince.size();
  requireState(reader.slice == freshReader.slice && !reader.ahead && areSlices(reader.onSince, actions) &&
                   areSlices(reader.changedAt, actions) && areSlices(happened, fresh.scanner.happened.size()) &&
                   areSlices({reader.last.slices.from, reader.last.slices.to}, 2) &&
                   reader.starters.size() == freshReader.starters.size(),
               "what it has read does not fit the model");
  const LiveDecoder& decoder = progress.decoder;
  requireState(decoder.label >= 0 && decoder.label < labels && std::isfinite(decoder.start) &&
                   Range::between(0, decoder.slices).contains(decoder.probabilitySum) &&
                   std::ranges::all_of(
                       decoder.leads, [](double lead) { return Range::atLeast(0).contains(lead); }),
               "its current segment is impossible");
}

}  // namespace

LiveSegmenter::LiveSegmenter(const Segmenter& segmenter, const LiveOptions& options,
                             std::optional<LiveSegmenterState> state)
    : model_(segmenter.model()),
      history_({.knownActions = model_.features.actions,
                .usesTimeOfDay = model_.features.usesTimeOfDay(),
                .trainingTime = model_.trainingTime,
                .forgetAfter = kLagsUntilIdle * model_.features.lags.back() * model_.features.slice,
                .onForget = [this](const RecordingHistory& history) { labellings_.erase(history.recording); }},
               options, state ? std::move(state->history) : LiveHistoryState{}) {
  if (!state) return;
  const bool isOwn = state->modelHash == hashOf(model_);
  for (SavedLabelling& saved : state->labellings) restore(std::move(saved), isOwn);
}

void LiveSegmenter::restore(SavedLabelling saved, bool isOwn) {
  requireState(history_.has(saved.recording), "it labels a recording that has no history");
  Labelling& labelling = labellingOf(saved.recording);
  if (isOwn) {
    checkProgress(saved.progress, labelling.progress, model_.labels());
    labelling.progress = std::move(saved.progress);
    for (const Change& change : saved.unread) {
      requireState(change.action >= 0 && change.action < model_.features.actions.size() && std::isfinite(change.time),
                   "an event has no known action or time");
      labelling.unread.insert(change);
    }
    return;
  }
  labelling.progress.now = saved.progress.now;
  if (!std::isnan(saved.progress.now)) labelling.progress.decoder.start = saved.progress.now;
  for (const LiveInterval& interval : history_.of(saved.recording).intervals) {
    note(labelling, interval.action, interval.start, true);
    if (!interval.isOpen()) note(labelling, interval.action, interval.end, false);
  }
}

LiveSegmenterState LiveSegmenter::state() const {
  LiveSegmenterState state{history_.state(), hashOf(model_)};
  for (const auto& [recording, labelling] : labellings_) {
    state.labellings.push_back({recording, labelling.progress, {labelling.unread.begin(), labelling.unread.end()}});
  }
  return state;
}

LiveSegmenter::Labelling& LiveSegmenter::labellingOf(const std::string& recording) {
  const auto [entry, isNew] = labellings_.try_emplace(recording);
  if (isNew) entry->second.progress.scanner = FeatureScanner(model_.features, false);
  return entry->second;
}

void LiveSegmenter::note(Labelling& labelling, const std::string& action, double time, bool isStart) const {
  if (const int number = model_.features.find(action); number >= 0) {
    labelling.unread.insert({snapTime(time), number, isStart});
  }
}

bool LiveSegmenter::feed(const LiveEvent& event) {
  if (event.type == LiveEventType::finish) return history_.feed(event).isKnown;
  const LiveInterval& interval = event.interval;
  const bool isWhole = event.type == LiveEventType::whole;
  // Whatever would be refused later is refused before the history takes it.
  for (const double time : {interval.start, isWhole ? interval.end : interval.start}) {
    sliceAt(history_.checkedTime(time), model_.features.slice);
  }
  if (history_.has(event.recording) && labellingOf(event.recording).unread.size() >= kMostUnread) {
    fail(ErrorCode::tooLarge, "A million events are waiting for their time. Call advance() as time passes.");
  }
  const LiveReceipt receipt = history_.feed(event);
  if (!receipt.isNew) return receipt.isKnown;
  Labelling& labelling = labellingOf(event.recording);
  note(labelling, interval.action, interval.start, event.type != LiveEventType::end);
  if (isWhole) note(labelling, interval.action, interval.end, false);
  return receipt.isKnown;
}

std::multiset<Change>::const_iterator LiveSegmenter::label(SliceRange window, const std::multiset<Change>& unread,
                                                           LabellingProgress& progress, Segments& finished) const {
  const auto end = std::ranges::find_if_not(unread, [&](const Change& change) {
    return change.time <= progress.now && sliceAt(change.time, model_.features.slice) < window.to;
  });
  std::vector<FeatureSpan> spans;
  progress.scanner.scan(model_.features, std::vector<Change>(unread.begin(), end), window, spans);
  progress.decoder.add(model_, SpanTable(window, std::move(spans)), finished);
  return end;
}

LiveSegments LiveSegmenter::advance(double time, const std::string& recording) {
  time = history_.checkedTime(time);
  if (!history_.has(recording)) history_.open(recording);
  auto& [progress, unread] = labellingOf(recording);
  const bool isFirst = std::isnan(progress.now);
  const double before = !isFirst ? progress.now : unread.empty() ? time : std::min(time, unread.begin()->time);
  const double length = model_.features.slice;
  Slice settled = sliceAt(before, length);
  const Slice present = std::max(settled, sliceAt(time, length));
  if (present - settled > kLongestLeap) {
    fail(ErrorCode::tooLarge, "From ", before, " to ", time, " is more than ten million slices of ", length,
         ". Check the unit of time: dates are counted in seconds.");
  }
  if (isFirst) progress.decoder.start = before;
  progress.now = std::max(before, time);

  LiveSegments answer;
  while (settled < present) {
    const SliceRange window = {settled, std::min(present, settled + kLongestWindow)};
    const auto read = label(window, unread, progress, answer.finished);
    unread.erase(unread.begin(), read);
    settled = window.to;
  }
  // The present slice is not over, so it is labelled on a copy.
  LabellingProgress trial = progress;
  Segments notYetFinal;
  label({present, present + 1}, unread, trial, notYetFinal);
  answer.current = trial.decoder.current(progress.now);
  return answer;
}

}  // namespace tempolearn::segmentation
