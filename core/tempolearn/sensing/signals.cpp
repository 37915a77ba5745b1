#include "tempolearn/sensing/signals.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/data/time.h"

namespace tempolearn {
namespace {

int stateAfter(int state, double value, const std::vector<SignalThreshold>& thresholds) {
  if (state < 0) return std::ranges::upper_bound(thresholds, value, {}, &SignalThreshold::value) - thresholds.begin();
  while (state < thresholds.size() && value >= thresholds[state].value + thresholds[state].margin) ++state;
  while (state > 0 && value < thresholds[state - 1].value - thresholds[state - 1].margin) --state;
  return state;
}

/// Writes the runs of one unbroken stretch, none shorter than the minimum. Short runs are pooled: a pool that grows
/// long enough becomes a run of the state that it held longest, and a smaller one goes to its neighbour.
class RunWriter {
 public:
  RunWriter(IntervalTable& runs, int firstAction, double start, int stateCount, double minLength)
      : runs_(runs),
        firstAction_(firstAction),
        minLength_(minLength),
        firstRow_(runs.action.size()),
        poolStart_(start),
        now_(start),
        pooled_(stateCount) {}

  /// The state held from the end of the run before until `end`.
  void add(int state, double end) {
    if (isLongEnough(now_, end)) {
      finish();
      write(state, end);
    } else {
      pooled_[state] += end - now_;
      if (isLongEnough(poolStart_, end)) write(std::ranges::max_element(pooled_) - pooled_.begin(), end);
    }
    now_ = end;
  }

  /// Gives the pool to the run before it, if there is one.
  void finish() {
    if (hasRun()) poolStart_ = runs_.end.back() = now_;
  }

 private:
  bool hasRun() const { return runs_.action.size() > firstRow_; }
  bool isLongEnough(double start, double end) const { return minLength_ == 0 || end >= snapTime(start + minLength_); }

  void write(int state, double end) {
    if (hasRun() && runs_.action.back() == firstAction_ + state) {
      runs_.end.back() = end;
    } else {
      runs_.action.push_back(firstAction_ + state);
      runs_.start.push_back(poolStart_);
      runs_.end.push_back(end);
    }
    poolStart_ = end;
    std::ranges::fill(pooled_, 0);
  }

  IntervalTable& runs_;
  int firstAction_;
  double minLength_;
  std::size_t firstRow_;
  double poolStart_;
  double now_;
  /// How long each state has held in the pool.
  std::vector<double> pooled_;
};

/// State s becomes the action `firstAction` + s.
void appendRuns(IntervalTable& runs, int firstAction, const OrderedSeries& series, const std::vector<double>& values,
                const std::vector<SignalThreshold>& thresholds, const SeriesEncoding& encoding) {
  const int stateCount = static_cast<int>(thresholds.size()) + 1;
  for (int first = 0, end = 0; first < series.size(); first = end) {
    end = series.stretchEnd(first, encoding.maxGap);
    RunWriter writer(runs, firstAction, snapTime(series.times[first]), stateCount, encoding.minLength);
    int state = stateAfter(-1, values[first], thresholds);
    for (int at = first + 1; at < end; ++at) {
      const int next = stateAfter(state, values[at], thresholds);
      if (next != state) writer.add(state, snapTime(series.times[at]));
      state = next;
    }
    writer.add(state, snapTime(series.times[end - 1] + std::min(encoding.step, encoding.maxGap)));
    writer.finish();
  }
}

void checkEncoding(const SeriesEncoding& encoding) {
  const Range length = Range::atLeast(0);
  for (const std::vector<SignalThreshold>* thresholds : {&encoding.levels, &encoding.slopes}) {
    double previous = -kInfinity;
    for (const auto& [value, margin] : *thresholds) {
      requireModel(Range::above(previous).contains(value) && length.contains(margin),
                   "a signal's thresholds do not rise");
      previous = value;
    }
  }
  requireModel(!encoding.axes || !encoding.axes->empty(), "a magnitude has no axes");
  requireModel(encoding.slopes.empty() || encoding.slopes.size() == 2, "a trend needs two thresholds");
  requireModel(length.contains(encoding.trendSpan) && length.contains(encoding.minLength) &&
                   length.contains(encoding.step) && length.contains(encoding.smoothing.value_or(0)) &&
                   encoding.maxGap > 0,
               "a signal has an impossible length of time");
}

/// Centres each of a recording's series, and divides all by their common standard deviation, which keeps proportions.
void standardizeTogether(std::span<OrderedSeries* const> all) {
  double squares = 0, count = 0;
  for (OrderedSeries* series : all) {
    double mean = 0;
    for (const double value : series->values) mean += value / series->size();
    // A series that never moves must come out as zeros, whatever the rounding of its mean.
    if (series->size() > 0 && std::ranges::count(series->values, series->values[0]) == series->size())
      mean = series->values[0];
    for (double& value : series->values) {
      value -= mean;
      squares += value * value;
    }
    count += series->size();
  }
  const double scale = squares > 0 ? std::sqrt(count / squares) : 0;
  for (OrderedSeries* series : all) {
    for (double& value : series->values) value *= scale;
  }
}

std::vector<OrderedSeries> magnitudesOf(const SignalSet& signals, const std::vector<std::string>& names) {
  std::vector<OrderedSeries> magnitudes;
  std::vector<const OrderedSeries*> axes(names.size());
  for (int recording = 0; recording < signals.recordings.recordingCount(); ++recording) {
    for (int axis = 0; axis < axes.size(); ++axis) axes[axis] = &signals.named(names[axis])[recording];
    magnitudes.push_back(magnitudeOf(axes));
  }
  return magnitudes;
}

}  // namespace

std::vector<std::string> levelActionsOf(const SeriesEncoding& encoding) {
  static constexpr std::array<std::array<const char*, 5>, 4> kNames = {
      {{"low", "high"},
       {"low", "medium", "high"},
       {"very low", "low", "high", "very high"},
       {"very low", "low", "medium", "high", "very high"}}};
  const std::size_t cuts = encoding.levels.size();
  std::vector<std::string> actions;
  for (int level = 0; cuts > 0 && level <= cuts; ++level) {
    actions.push_back(cuts <= kNames.size() ? joinText(encoding.name, " ", kNames[cuts - 1][level])
                                            : joinText(encoding.name, " level ", level + 1));
  }
  return actions;
}

std::vector<SeriesEncoding> loadSeriesEncodings(std::vector<SeriesEncoding> encodings) {
  requireModel(!encodings.empty(), "it has thresholds for no signal");
  for (const SeriesEncoding& encoding : encodings) checkEncoding(encoding);
  return encodings;
}

std::vector<std::vector<OrderedSeries>> seriesToCut(const SignalSet& signals,
                                                    const std::vector<SeriesEncoding>& encodings) {
  std::vector<std::vector<OrderedSeries>> all;
  for (const SeriesEncoding& encoding : encodings) {
    all.push_back(encoding.axes ? magnitudesOf(signals, *encoding.axes) : signals.named(encoding.name));
    if (!encoding.smoothing) continue;
    for (OrderedSeries& series : all.back()) series.values = series.movingMeans(*encoding.smoothing, encoding.maxGap);
  }
  for (int recording = 0; recording < signals.recordings.recordingCount(); ++recording) {
    std::vector<OrderedSeries*> together;
    for (int at = 0; at < encodings.size(); ++at) {
      if (encodings[at].standardize.value_or(false)) together.push_back(&all[at][recording]);
    }
    standardizeTogether(together);
  }
  return all;
}

IntervalTable encodeSignals(const SignalSet& signals, const std::vector<SeriesEncoding>& encodings) {
  const std::vector<std::vector<OrderedSeries>> all = seriesToCut(signals, encodings);
  IntervalTable table = signals.recordings;
  const auto addAction = [&](std::string name) {
    if (std::ranges::count(table.actions, name) > 0) {
      fail(ErrorCode::invalidData, "Two series would both give the action \"", name, "\". Rename one of them.");
    }
    table.actions.push_back(std::move(name));
  };
  for (int at = 0; at < encodings.size(); ++at) {
    const SeriesEncoding& encoding = encodings[at];
    const int firstLevel = table.actions.size();
    for (std::string& name : levelActionsOf(encoding)) addAction(std::move(name));
    const int firstTrend = table.actions.size();
    for (const char* trend : {" falling", " steady", " rising"}) {
      if (!encoding.slopes.empty()) addAction(encoding.name + trend);
    }
    for (int recording = 0; recording < table.recordingCount(); ++recording) {
      const OrderedSeries& series = all[at][recording];
      if (!encoding.levels.empty()) appendRuns(table, firstLevel, series, series.values, encoding.levels, encoding);
      if (!encoding.slopes.empty()) {
        appendRuns(table, firstTrend, series, series.slopes(encoding.trendSpan, encoding.maxGap), encoding.slopes,
                   encoding);
      }
      table.recording.resize(table.action.size(), recording);
    }
  }
  return table;
}

}  // namespace tempolearn
