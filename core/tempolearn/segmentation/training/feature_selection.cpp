#include "tempolearn/segmentation/training/feature_selection.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>

#include "tempolearn/common/lists.h"
#include "tempolearn/common/options.h"
#include "tempolearn/common/order.h"
#include "tempolearn/common/pace.h"
#include "tempolearn/common/random.h"

namespace tempolearn::segmentation {
namespace {

constexpr int kUsualIndicators = 2000;
constexpr int kMostIndicators = 6000;
/// There are many more sequences than actions, so each needs more evidence.
constexpr int kFewestSequences = 4;
/// By kind. The indicators of one action say much the same, so an action's first indicator is worth more than another's
/// second.
constexpr std::array kWorth = {1.0, 0.2, 0.2, 0.3, 0.1, 0.5};
/// Of a longer stream, a sample of each label's changes is counted.
constexpr double kMostChangesCounted = 100'000;
/// Lags double up to this many slices, where timing decides when a brief activity is over, and then triple.
constexpr int kLongestDoubledLag = 16;

struct LabelledChange : Change {
  int label = kNothingKnown;
};

/// How often each indicator comes with each label.
using IndicatorCounts = std::map<std::pair<Indicator, int>, double>;

/// The changes of a recording that fall in its runs.
std::vector<LabelledChange> labelledChanges(const Dataset& stream, std::span<const LabelRun> runs, double slice) {
  const std::vector<int> same = indicesBelow(stream.actions.size());
  std::vector<LabelledChange> changes;
  auto run = runs.begin();
  for (const Change& change : changesOf(stream, runs[0].recording, same)) {
    const Slice at = sliceAt(change.time, slice);
    while (run != runs.end() && run->to <= at) ++run;
    if (run != runs.end() && run->from <= at) changes.push_back({change, run->label});
  }
  return changes;
}

Job<IndicatorCounts> countIndicators(const Dataset& stream, std::span<const LabelRun> rest, int labels, double slice) {
  std::vector<std::vector<LabelledChange>> recordings;
  std::vector<double> changeCounts(labels);
  while (!rest.empty()) {
    for (const LabelledChange& change : recordings.emplace_back(labelledChanges(stream, takeRecording(rest), slice)))
      ++changeCounts[change.label];
  }
  IndicatorCounts counts;
  Random random(1);
  Pace pace;
  std::vector<Episode> episodes;
  for (const std::vector<LabelledChange>& changes : recordings) {
    for (const bool ahead : {false, true}) {
      IndicatorReader reader(static_cast<int>(stream.actions.size()), slice, ahead);
      for (int at = 0; at < changes.size(); ++at, episodes.clear()) {
        if (pace.isDueAfter(500)) co_yield Progress{"training", 0};
        const LabelledChange& change = changes[ahead ? changes.size() - 1 - at : at];
        reader.take(change, episodes);
        if (at + 1 == changes.size()) reader.addOngoing(episodes);
        if (!random.chance(kMostChangesCounted / labels / changeCounts[change.label])) continue;
        for (const auto& [indicator, slices] : episodes) {
          if (slices.size() > 0) ++counts[{indicator, change.label}];
        }
      }
    }
  }
  co_return counts;
}

/// Where there are too many indicators, the labels take turns to pick the one that tells most about them, so that a
/// rare activity keeps its rare sensors.
std::vector<Indicator> pickIndicators(const IndicatorCounts& counts, int labels, int wanted) {
  std::vector<double> labelCounts(labels);
  for (const auto& [key, count] : counts) labelCounts[key.second] += count;
  const double total = std::accumulate(labelCounts.begin(), labelCounts.end(), 0.0);

  std::vector<Indicator> indicators;
  std::vector<std::pair<int, int>> offers;
  std::vector<double> losses;
  for (auto first = counts.begin(), last = first; first != counts.end(); first = last) {
    const Indicator& indicator = first->first.first;
    double indicatorCount = 0;
    for (; last != counts.end() && last->first.first == indicator; ++last) indicatorCount += last->second;
    if (indicator.kind == IndicatorKind::sequence && indicatorCount < kFewestSequences) continue;
    for (const auto& [key, count] : std::ranges::subrange(first, last)) {
      const double expected = indicatorCount * labelCounts[key.second] / total;
      offers.emplace_back(indicators.size(), key.second);
      losses.push_back(-kWorth[static_cast<int>(indicator.kind)] * count * std::log(count / expected));
    }
    indicators.push_back(indicator);
  }

  std::vector<double> turns(indicators.size(), kInfinity), turnOfLabel(labels);
  for (const int at : ascendingOrder(losses)) {
    const auto [indicator, label] = offers[at];
    turns[indicator] = std::min(turns[indicator], ++turnOfLabel[label]);
  }
  std::vector<int> order = ascendingOrder(turns);
  order.resize(std::min<std::size_t>(order.size(), wanted));
  std::ranges::sort(order);
  std::vector<Indicator> picked;
  picked.reserve(order.size());
  for (const int at : order) picked.push_back(indicators[at]);
  return picked;
}

/// Up to the mean length of a run of the label whose runs are longest.
std::vector<int> chooseLags(const std::vector<LabelRun>& runs, int labels) {
  std::vector<double> slices(labels), count(labels);
  for (const LabelRun& run : runs) {
    slices[run.label] += static_cast<double>(run.size());
    ++count[run.label];
  }
  double longest = 0;
  for (int label = 0; label < labels; ++label) longest = std::max(longest, slices[label] / std::max(count[label], 1.0));
  std::vector<int> lags = {1, 2};
  while (lags.back() < longest) lags.push_back(lags.back() * (lags.back() < kLongestDoubledLag ? 2 : 3));
  return lags;
}

}  // namespace

Job<SegmenterFeatures> chooseFeatures(const Dataset& stream, const std::vector<LabelRun>& runs, double slice,
                                      bool usesHours) {
  const int labels = std::ranges::max(runs, {}, &LabelRun::label).label + 1;
  const int wanted = std::min(kUsualIndicators + 2 * static_cast<int>(stream.actions.size()), kMostIndicators);
  const IndicatorCounts counts = co_await countIndicators(stream, runs, labels, slice);
  std::vector<Indicator> indicators = pickIndicators(counts, labels, wanted);
  for (int hour = 0; usesHours && hour < 24; ++hour) {
    const Indicator indicator = {false, IndicatorKind::hours, hour};
    indicators.insert(std::ranges::upper_bound(indicators, indicator), indicator);
  }
  co_return SegmenterFeatures{slice, stream.actions, std::move(indicators), chooseLags(runs, labels)};
}

}  // namespace tempolearn::segmentation
