#include "tempolearn/sensing/signals.h"

#include <algorithm>

#include "tempolearn/data/time.h"
#include "tempolearn/sensing/series.h"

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
  RunWriter(StateRuns& runs, double start, int stateCount, double minLength)
      : runs_(runs),
        minLength_(minLength),
        firstRow_(runs.state.size()),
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
  bool hasRun() const { return runs_.state.size() > firstRow_; }
  bool isLongEnough(double start, double end) const { return minLength_ == 0 || end >= snapTime(start + minLength_); }

  void write(int state, double end) {
    if (hasRun() && runs_.state.back() == state) {
      runs_.end.back() = end;
    } else {
      runs_.state.push_back(state);
      runs_.start.push_back(poolStart_);
      runs_.end.push_back(end);
    }
    poolStart_ = end;
    std::ranges::fill(pooled_, 0);
  }

  StateRuns& runs_;
  double minLength_;
  std::size_t firstRow_;
  double poolStart_;
  double now_;
  /// How long each state has held in the pool.
  std::vector<double> pooled_;
};

StateRuns runsOf(const OrderedSeries& series, const std::vector<double>& values,
                 const std::vector<SignalThreshold>& thresholds, const SeriesEncoding& encoding) {
  StateRuns runs;
  const int stateCount = static_cast<int>(thresholds.size()) + 1;
  for (int first = 0, end = 0; first < series.size(); first = end) {
    end = series.stretchEnd(first, encoding.maxGap);
    RunWriter writer(runs, snapTime(series.times[first]), stateCount, encoding.minLength);
    int state = stateAfter(-1, values[first], thresholds);
    for (int at = first + 1; at < end; ++at) {
      const int next = stateAfter(state, values[at], thresholds);
      if (next != state) writer.add(state, snapTime(series.times[at]));
      state = next;
    }
    writer.add(state, snapTime(series.times[end - 1] + std::min(encoding.step, encoding.maxGap)));
    writer.finish();
  }
  return runs;
}

}  // namespace

EncodedSeries encodeSeries(const SignalSamples& samples, const SeriesEncoding& encoding) {
  const OrderedSeries series(samples);
  EncodedSeries encoded;
  if (!encoding.levels.empty()) encoded.levels = runsOf(series, series.values, encoding.levels, encoding);
  if (!encoding.slopes.empty()) {
    encoded.trends = runsOf(series, series.slopes(encoding.trendSpan, encoding.maxGap), encoding.slopes, encoding);
  }
  return encoded;
}

}  // namespace tempolearn
