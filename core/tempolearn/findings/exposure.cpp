#include "tempolearn/findings/exposure.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "tempolearn/common/lists.h"
#include "tempolearn/common/options.h"
#include "tempolearn/common/order.h"
#include "tempolearn/patterns/timeline.h"

namespace tempolearn {
namespace {

// The share of the exposure that matching would drop, times the root of the number of cases. Below this, exposure moves
// no pattern's statistic by a third of its standard deviation.
constexpr double kNegligibleImbalance = 0.4;
// Exposures differ by chance if more than a tenth of the shuffles of the labels make them differ as much.
constexpr int kImbalanceShuffles = 99, kMostAsImbalanced = 9;

/// An amount that was watched: a case's number of recordings, or a recording's length.
struct Exposures {
  std::vector<double> amounts;
  std::vector<int> caseOf;

  /// For each amount, the least that any label has at the same quantile.
  std::vector<double> matched(std::span<const int> labelOfCase, std::span<const int> order, std::size_t labels) const {
    std::vector<std::vector<int>> ranked(labels);
    for (const int at : order) ranked[labelOfCase[caseOf[at]]].push_back(at);
    std::erase_if(ranked, [](const std::vector<int>& items) { return items.empty(); });
    std::vector<double> least = amounts;
    for (const std::vector<int>& own : ranked) {
      for (std::size_t rank = 0; rank < own.size(); ++rank) {
        const double quantile = (static_cast<double>(rank) + 0.5) / static_cast<double>(own.size());
        for (const std::vector<int>& other : ranked) {
          const auto place = static_cast<std::size_t>(quantile * static_cast<double>(other.size()));
          least[own[rank]] = std::min(least[own[rank]], amounts[other[place]]);
        }
      }
    }
    return least;
  }

  std::vector<double> matched(const Cases& cases) const {
    return matched(cases.labels, ascendingOrder(amounts), cases.sizes.size());
  }

  bool differByLabel(const Cases& cases, Random& random) const {
    const std::vector<int> order = ascendingOrder(amounts);
    const auto droppedShare = [&](std::span<const int> labels) {
      const std::vector<double> least = matched(labels, order, cases.sizes.size());
      double dropped = 0;
      for (std::size_t at = 0; at < least.size(); ++at)
        dropped += least[at] < amounts[at] ? 1 - least[at] / amounts[at] : 0;
      return dropped / std::max(1.0, static_cast<double>(least.size()));
    };
    const double dropped = droppedShare(cases.labels);
    if (dropped * std::sqrt(cases.count()) <= kNegligibleImbalance) return false;
    for (int shuffle = 0, asImbalanced = 0; shuffle < kImbalanceShuffles; ++shuffle) {
      if (droppedShare(cases.shuffledLabels(random)) >= dropped && ++asImbalanced > kMostAsImbalanced) return false;
    }
    return true;
  }
};

std::vector<TimeSpan> observedSpans(const Dataset& dataset) {
  std::vector<TimeSpan> spans;
  for (const Clock& clock :
       buildTimeline(dataset, 0, dataset.recordingCount(), ActionMap::byName(dataset, {}), 0).clocks) {
    spans.push_back(clock.timesOf(clock.observed));
  }
  return spans;
}

/// Takes the label from the surplus recordings, and returns their number.
int leaveOutSurplus(std::vector<int>& labels, const Cases& cases, Random& random) {
  Exposures counts{.caseOf = indicesBelow(std::ranges::count(cases.blockOf, 0))};
  for (const int index : counts.caseOf) counts.amounts.push_back(cases.recordings[index]);
  if (!counts.differByLabel(cases, random)) return 0;
  std::vector<double> room(cases.count(), 1);
  const std::vector<double> matched = counts.matched(cases);
  for (std::size_t at = 0; at < matched.size(); ++at) room[counts.caseOf[at]] = matched[at];
  int leftOut = 0;
  for (std::size_t recording = 0; recording < labels.size(); ++recording) {
    if (cases.caseOf[recording] < 0 || room[cases.caseOf[recording]]-- > 0) continue;
    labels[recording] = -1;
    ++leftOut;
  }
  return leftOut;
}

/// For each recording, the span that is kept of it. Empty if the lengths need no matching.
std::vector<TimeSpan> matchedSpans(const Dataset& dataset, std::span<const int> labels, const Cases& cases,
                                   Random& random) {
  std::vector<TimeSpan> spans = observedSpans(dataset);
  Exposures seen, watched;
  for (int recording = 0; recording < dataset.recordingCount(); ++recording) {
    if (labels[recording] < 0) continue;
    seen.caseOf.push_back(cases.caseOf[recording]);
    seen.amounts.push_back(spans[recording].end - spans[recording].start);
    // A recording with fewer events also seems shorter, as more of it lay before the first and after the last.
    const double count = dataset.offsets[recording + 1] - dataset.offsets[recording];
    const bool isEstimated = std::isnan(dataset.observedEnd[recording]) && count > 1;
    watched.amounts.push_back(seen.amounts.back() * (isEstimated ? (count + 1) / (count - 1) : 1));
  }
  watched.caseOf = seen.caseOf;
  if (!seen.differByLabel(cases, random) || !watched.differByLabel(cases, random)) return {};
  const std::vector<double> lengths = seen.matched(cases);
  for (int recording = 0, at = 0; recording < dataset.recordingCount(); ++recording) {
    if (labels[recording] >= 0)
      spans[recording].end = std::min(spans[recording].end, spans[recording].start + lengths[at++]);
  }
  return spans;
}

}  // namespace

std::optional<MatchedData> matchExposure(const Dataset& dataset, const Cases& cases, int seed) {
  Random random(seed, 1);
  IntervalTable table{dataset.recordings, dataset.actions, dataset.labels,        dataset.groups,
                      dataset.label,      dataset.group,   dataset.observedStart, dataset.observedEnd};
  Matching matching{leaveOutSurplus(table.label, cases, random)};
  const std::vector<TimeSpan> spans = matchedSpans(dataset, table.label, cases, random);
  matching.isShortened = !spans.empty();
  if (matching.leftOut == 0 && !matching.isShortened) return {};

  for (std::size_t recording = 0; recording < spans.size(); ++recording) {
    table.observedStart[recording] = spans[recording].start;
    table.observedEnd[recording] = spans[recording].end;
  }
  double labelled = 0;
  for (int at = 0; at < dataset.intervalCount(); ++at) {
    const int recording = dataset.recording[at];
    labelled += dataset.label[recording] >= 0 ? 1 : 0;
    const TimeSpan span = spans.empty() ? TimeSpan{-kInfinity, kInfinity} : spans[recording];
    // What reaches the end is dropped in short recordings too, or they alone would always have an interval there. A
    // state that fills most of the span is clipped instead.
    const bool isKept = dataset.end[at] < span.end || dataset.start[at] < std::midpoint(span.start, span.end);
    if (table.label[recording] < 0 || !isKept) continue;
    table.recording.push_back(recording);
    table.action.push_back(dataset.action[at]);
    table.start.push_back(dataset.start[at]);
    table.end.push_back(std::min(dataset.end[at], span.end));
  }
  matching.kept = table.intervalCount() / std::max(1.0, labelled);
  return MatchedData{buildDataset(std::move(table)), matching};
}

PresenceTest::PresenceTest(const Dataset& dataset, const Cases& cases, int largestSize)
    : cases_(cases), discounts_(largestSize + 1, std::vector<double>(cases.sizes.size())) {
  const std::vector<TimeSpan> spans = observedSpans(dataset);
  std::vector<double> ofCase(cases.count()), meanOfLabel(cases.sizes.size());
  std::set<std::pair<int, int>> independent;
  for (int recording = 0; recording < dataset.recordingCount(); ++recording) {
    const int label = dataset.label[recording];
    if (label < 0) continue;
    const double length = spans[recording].end - spans[recording].start;
    ofCase[cases.caseOf[recording]] += length;
    meanOfLabel[label] += length / cases.sizes[label];
    independent.emplace(dataset.group[recording] < 0 ? -1 - recording : dataset.group[recording], label);
  }
  independence_ = static_cast<double>(independent.size()) / cases.count();
  for (int label = 0; label < cases.sizes.size(); ++label) {
    for (int index = 0; index < cases.count(); ++index) {
      if (cases.labels[index] == label) continue;
      const double ratio = ofCase[index] < meanOfLabel[label] ? ofCase[index] / meanOfLabel[label] : 1;
      for (int size = 1; size <= largestSize; ++size) {
        discounts_[size][label] += std::pow(ratio, size) / (cases.count() - cases.sizes[label]);
      }
    }
  }
}

PresenceTest::Outcome PresenceTest::test(std::span<const int> having, int size) const {
  const double all = std::accumulate(having.begin(), having.end(), 0.0);
  Outcome best;
  for (int label = 0; label < having.size(); ++label) {
    const double inside = having[label] * discounts_[size][label], outside = all - having[label];
    const double own = cases_.sizes[label], others = cases_.count() - own;
    if (inside * others <= outside * own) continue;
    const double gain = independence_ * (entropyOfSplit(inside + outside, own + others) - entropyOfSplit(inside, own) -
                                         entropyOfSplit(outside, others));
    if (gain > best.gain) best = {label, gain};
  }
  return best;
}

}  // namespace tempolearn
