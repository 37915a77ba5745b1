#include "tempolearn/recognition/model/live_recognizer.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tempolearn/recognition/model/recordings.h"
#include "tempolearn/recognition/model/signal_recognizer.h"

namespace tempolearn {
namespace {

LiveSettings settingsOf(const SavedRecognizer& saved, const LiveRecognitionOptions& options) {
  validate(options);
  const auto inWindow = [window = options.window](const RecordingHistory& history, double time) {
    std::vector<int> needed;
    for (int at = 0; at < history.intervals.size(); ++at) {
      if (history.intervals[at].end >= time - window) needed.push_back(at);
    }
    return needed;
  };
  const bool usesTimeOfDay = std::ranges::count(saved.statistics, StatisticKind::timeOfDay, &Statistic::kind) > 0;
  // Lengths and relations do not depend on where the clock starts, so other times than dates may be of any size.
  return {.knownActions = saved.space.actions,
          .dates = saved.dates,
          .usesTimeOfDay = usesTimeOfDay,
          .trainingTime = kInfinity,
          .needed = inWindow};
}

}  // namespace

OptionTable LiveRecognitionOptions::table() {
  return OptionTable{{"window", &window, "Answer for only this much of the latest time, not for all of the recording.",
                      Range::above(0).orInfinity()}} +
         history.table();
}

LiveRecognizer::LiveRecognizer(const Recognizer& recognizer, std::vector<SeriesEncoding> signals,
                               const LiveRecognitionOptions& options, std::optional<LiveHistoryState> state)
    : recognizer_(recognizer),
      signals_(std::move(signals)),
      window_(options.window),
      history_(settingsOf(recognizer.saved(), options), options.history,
               std::move(state).value_or(LiveHistoryState())) {}

Dataset LiveRecognizer::intervalsOfSamples(const RecordingHistory& history, TimeSpan span) const {
  SignalSet samples{buildDataset({.recordings = {history.recording}, .dates = true})};
  for (const SeriesEncoding& encoding : signals_) {
    if (encoding.axes) continue;
    std::vector<double> times, values;
    for (const LiveInterval& sample : history.intervals) {
      const auto value = std::ranges::find(sample.attributes, encoding.name, &LiveAttribute::name);
      if (sample.start < span.start || sample.start > span.end || value == sample.attributes.end()) continue;
      times.push_back(sample.start);
      values.push_back(value->number);
    }
    samples.names.push_back(encoding.name);
    samples.series.push_back({OrderedSeries::of(encoding.name, times, values)});
  }
  return intervalsToRecognize(samples, signals_);
}

Dataset LiveRecognizer::intervals(const std::string& recording, std::optional<double> time) const {
  const RecordingHistory& history = history_.of(recording);
  const double end = time ? history_.checkedTime(*time) : history.intervals.empty() ? 0 : history.latest;
  if (window_ < kInfinity) history.requireWholeAt(end);
  const TimeSpan span{end - window_, end};
  if (!signals_.empty()) return intervalsOfSamples(history, span);
  // Open intervals reach past the span, so one that starts at its end is not taken for an instant.
  Dataset all = history.toDataset(end + std::max(1.0, std::abs(end)));
  all.dates = true;
  RecordingCollector part(all);
  part.add(all, 0, span);
  return std::move(part).finish();
}

Recognition LiveRecognizer::recognize(const std::string& recording, std::optional<double> time) const {
  const Dataset dataset = intervals(recording, time);
  return recognizer_.recognize(dataset).result();
}

}  // namespace tempolearn
