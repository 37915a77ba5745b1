#include "tempolearn/sensing/series.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tempolearn/common/error.h"
#include "tempolearn/common/order.h"

namespace tempolearn {
namespace {

void checkSamples(const SignalSamples& samples) {
  if (samples.values.size() != samples.times.size()) {
    fail(ErrorCode::invalidData, "Series \"", samples.name, "\" has ", samples.values.size(), " values for ",
         samples.times.size(), " times. Give it one for each, with NaN where it has none.");
  }
  for (int row = 0; row < samples.times.size(); ++row) {
    if (!std::isfinite(samples.times[row]) || std::isinf(samples.values[row])) {
      fail(ErrorCode::invalidData, "Sample ", row + 1, " of series \"", samples.name, "\" is ", samples.values[row],
           " at time ", samples.times[row], ". Both must be finite.");
    }
  }
}

}  // namespace

OrderedSeries::OrderedSeries(const SignalSamples& samples) {
  checkSamples(samples);
  const std::vector<int> order =
      std::ranges::is_sorted(samples.times) ? std::vector<int>() : ascendingOrder(samples.times);
  for (int at = 0, ties = 1; at < samples.times.size(); ++at) {
    const int row = order.empty() ? at : order[at];
    if (std::isnan(samples.values[row])) continue;
    if (!times.empty() && times.back() == samples.times[row]) {
      values.back() += (samples.values[row] - values.back()) / ++ties;
      continue;
    }
    times.push_back(samples.times[row]);
    values.push_back(samples.values[row]);
    ties = 1;
  }
}

int OrderedSeries::stretchEnd(int first, double maxGap) const {
  int end = first + 1;
  while (end < size() && times[end] - times[end - 1] <= maxGap) ++end;
  return end;
}

std::vector<double> OrderedSeries::slopes(double span, double maxGap) const {
  std::vector<double> slopes(size());
  // The excess keeps a sample at exactly the span's edge inside it, whatever the rounding.
  const double reach = span * 0.501;
  for (int first = 0, end = 0; first < size(); first = end) {
    end = stretchEnd(first, maxGap);
    for (int at = first, from = first, to = first; at + 1 < end; ++at) {
      const double middle = std::midpoint(times[at], times[at + 1]);
      while (from < at && times[from] < middle - reach) ++from;
      while (to + 1 < end && (to <= at || times[to + 1] <= middle + reach)) ++to;
      slopes[at + 1] = slopes[at] = (values[to] - values[from]) / (times[to] - times[from]);
    }
  }
  return slopes;
}

}  // namespace tempolearn
