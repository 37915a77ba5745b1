#include "tempolearn/sensing/series.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/common/order.h"

namespace tempolearn {
namespace {

/// Of a span. The excess keeps a sample at exactly its edge inside it, whatever the rounding.
constexpr double kHalf = 0.501;

}  // namespace

OrderedSeries OrderedSeries::of(std::string_view name, std::span<const double> times, std::span<const double> values) {
  for (int row = 0; row < times.size(); ++row) {
    if (!std::isfinite(times[row]) || std::isinf(values[row])) {
      fail(ErrorCode::invalidData, "Sample ", row + 1, " of series \"", name, "\" is ", values[row], " at time ",
           times[row], ". Both must be finite.");
    }
  }
  OrderedSeries series;
  series.times.reserve(times.size());
  series.values.reserve(times.size());
  const std::vector<int> order = std::ranges::is_sorted(times) ? std::vector<int>() : ascendingOrder(times);
  for (int at = 0, ties = 1; at < times.size(); ++at) {
    const int row = order.empty() ? at : order[at];
    if (std::isnan(values[row])) continue;
    if (!series.times.empty() && series.times.back() == times[row]) {
      series.values.back() += (values[row] - series.values.back()) / ++ties;
      continue;
    }
    series.times.push_back(times[row]);
    series.values.push_back(values[row]);
    ties = 1;
  }
  return series;
}

int OrderedSeries::stretchEnd(int first, double maxGap) const {
  int end = first + 1;
  while (end < size() && times[end] - times[end - 1] <= maxGap) ++end;
  return end;
}

std::vector<double> OrderedSeries::slopes(double span, double maxGap) const {
  std::vector<double> slopes(size());
  const double radius = span * kHalf;
  for (int first = 0, end = 0; first < size(); first = end) {
    end = stretchEnd(first, maxGap);
    for (int at = first, from = first, to = first; at + 1 < end; ++at) {
      const double middle = times[at] / 2 + times[at + 1] / 2;
      while (from < at && times[from] < middle - radius) ++from;
      while (to + 1 < end && (to <= at || times[to + 1] <= middle + radius)) ++to;
      slopes[at + 1] = slopes[at] = (values[to] - values[from]) / (times[to] - times[from]);
    }
  }
  return slopes;
}

std::vector<double> OrderedSeries::movingMeans(double span, double maxGap) const {
  std::vector<double> means(size());
  for (int first = 0, end = 0; first < size(); first = end) {
    end = stretchEnd(first, maxGap);
    double sum = 0;
    for (int at = first, from = first, to = first; at < end; ++at) {
      while (to < end && times[to] <= times[at] + span * kHalf) sum += values[to++];
      while (times[from] < times[at] - span * kHalf) sum -= values[from++];
      means[at] = sum / (to - from);
    }
  }
  return means;
}

OrderedSeries magnitudeOf(std::span<const OrderedSeries* const> axes) {
  OrderedSeries length{axes[0]->times, std::vector<double>(axes[0]->size())};
  for (const OrderedSeries* axis : axes) {
    if (axis->size() == 0) return {};
    for (int at = 0, latest = 0; at < length.size(); ++at) {
      while (latest + 1 < axis->size() && axis->times[latest + 1] <= length.times[at]) ++latest;
      length.values[at] += axis->values[latest] * axis->values[latest];
    }
  }
  for (double& value : length.values) value = std::sqrt(value);
  return length;
}

}  // namespace tempolearn
