#include "tempolearn/rules/training/overlay.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/rules/model/predictor.h"

namespace tempolearn::rules {
namespace {

constexpr int kFewestOverlaidIntervals = 30;
/// An overlay is too short to say anything about more actions than this.
constexpr std::size_t kMostOverlaidActions = 64;
constexpr int kMostOverlaidIntervals = 1000;
constexpr int kOverlayIntervals = 3000;

/// The times between successive starts in each recording, shortest first.
std::vector<double> startGaps(const Dataset& dataset) {
  std::vector<double> gaps;
  for (int at = 1; at < dataset.intervalCount(); ++at) {
    if (dataset.recording[at] == dataset.recording[at - 1]) gaps.push_back(dataset.start[at] - dataset.start[at - 1]);
  }
  std::sort(gaps.data(), gaps.data() + gaps.size());
  return gaps;
}

/// The starts of the first intervals on one clock, with long pauses cut short, and then the clock's length.
std::vector<double> compactStarts(const Dataset& dataset) {
  const std::vector<double> gaps = startGaps(dataset);
  const double longestPause = 3 * gaps[gaps.size() / 2];
  const int count = std::min(dataset.intervalCount(), kMostOverlaidIntervals);
  std::vector<double> starts = {0};
  for (int at = 1; at <= count; ++at) {
    const bool continues = at < count && dataset.recording[at] == dataset.recording[at - 1];
    const double longest = dataset.end[at - 1] - dataset.start[at - 1] + longestPause;
    starts.push_back(starts.back() +
                     std::min(longest, continues ? dataset.start[at] - dataset.start[at - 1] : longest));
  }
  return starts;
}

Dataset overlaidCopies(const Dataset& dataset, Random& random) {
  const std::vector<double> starts = compactStarts(dataset);
  const double length = starts.back();
  const bool isOnTicks = std::ranges::all_of(starts, [](double time) { return time == std::floor(time); });
  IntervalTable table{.actions = dataset.actions, .dates = dataset.dates};
  for (const Attribute& attribute : dataset.attributes)
    table.attributes.push_back({attribute.name, attribute.categories});
  for (int recording = 0; table.intervalCount() < kOverlayIntervals; ++recording) {
    table.recordings.push_back(joinText(recording));
    for (int copy = 0; copy < 2 + recording % 3; ++copy) {
      const double offset = isOnTicks ? std::floor(random.uniform(0, length)) : random.uniform(0, length);
      for (std::size_t at = 0; at + 1 < starts.size(); ++at) {
        table.recording.push_back(recording);
        table.action.push_back(dataset.action[at]);
        table.start.push_back(std::fmod(starts[at] + offset, length));
        table.end.push_back(table.start.back() + (dataset.end[at] - dataset.start[at]));
        for (std::size_t column = 0; column < table.attributes.size(); ++column) {
          table.attributes[column].values.push_back(dataset.attributes[column].values[at]);
        }
      }
    }
  }
  return buildDataset(std::move(table));
}

}  // namespace

double overlapGapOf(const Dataset& dataset, const RuleVocabulary& vocabulary) {
  const auto isTarget = [&](const std::string& action) { return indexOf(vocabulary.targets, action) != kNone; };
  if (!vocabulary.targets.empty() && !std::ranges::all_of(dataset.actions, isTarget)) return 0;
  if (dataset.actions.size() > kMostOverlaidActions) return 0;
  const std::vector<double> gaps = startGaps(dataset);
  if (gaps.size() < kFewestOverlaidIntervals || gaps.back() < 1.01 * gaps[0]) return 0;
  // Next to the usual gap, a tiny one is an accident of sampling.
  return gaps[0] < 0.05 * gaps[gaps.size() / 2] ? 0 : 0.75 * gaps[0];
}

Overlay::Overlay(const Dataset& dataset, const Training& training, double gap, Random random)
    : stream_(overlaidCopies(dataset, random), training.base.vocabulary), examples_{&stream_} {
  const std::vector<Point> points = stream_.points();
  std::vector<double> outcome;
  for (const Point& point : points) {
    stream_.outcomeAt(point, outcome);
    const int id = training.outcomes.find(outcome);
    const bool hasOccurred = id != kNone && id < training.base.overall.outcomes.size();
    if (hasOccurred && isCrowded(stream_, point, gap)) examples_.add(point, id);
  }
  if (4 * examples_.size() < points.size()) examples_ = {&stream_};
}

}  // namespace tempolearn::rules
