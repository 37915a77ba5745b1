#include "tempolearn/segmentation/training/segment_scores.h"

#include <algorithm>
#include <limits>

#include "tempolearn/common/error.h"
#include "tempolearn/segmentation/training/label_runs.h"

namespace tempolearn::segmentation {
namespace {

void addRatios(SegmentMatches& matches) {
  const double matched = matches.matched;
  matches.precision = matched / std::max(matches.predicted, 1);
  matches.recall = matched / std::max(matches.actual, 1);
  matches.f1 = 2 * matched / std::max(matches.actual + matches.predicted, 1);
}

/// Both lists cover the same slices.
SegmentationScores compareRuns(const std::vector<LabelRun>& actual, const std::vector<LabelRun>& predicted,
                               int labels) {
  std::vector<std::vector<int>> confusion(labels, std::vector<int>(labels));
  std::vector<SegmentMatches> matches(labels);
  for (const LabelRun& run : actual) ++matches[run.label].actual;
  for (const LabelRun& run : predicted) ++matches[run.label].predicted;
  Slice total = 0;
  for (auto truth = actual.begin(), guess = predicted.begin(); truth != actual.end();) {
    const Slice end = std::min(truth->to, guess->to);
    const Slice shared = end - std::max(truth->from, guess->from);
    total += shared;
    if (total > std::numeric_limits<int>::max() / 2) {
      fail(ErrorCode::tooLarge, "There are more than a billion slices to score. Use a longer slice.");
    }
    confusion[truth->label][guess->label] += static_cast<int>(shared);
    const Slice joint = truth->size() + guess->size() - shared;
    matches[truth->label].matched += truth->label == guess->label && 2 * shared > joint;
    truth += truth->to == end;
    guess += guess->to == end;
  }

  SegmentationScores scores = {.byTime = scoreConfusion(std::move(confusion)),
                               .bySegment = {matches.begin() + 1, matches.end()}};
  for (SegmentMatches& each : scores.bySegment) {
    addRatios(each);
    scores.allSegments.actual += each.actual;
    scores.allSegments.predicted += each.predicted;
    scores.allSegments.matched += each.matched;
  }
  addRatios(scores.allSegments);
  return scores;
}

}  // namespace

Option sliceOption(std::optional<double>& slice) {
  return {"slice", &slice,
          "The length of time that gets one label. By default a round part of the length of the brief activities.",
          Range::above(0)};
}

SegmentationScores scoreAgainst(const Annotation& truth, Segments predicted, const SegmentScoreOptions& options) {
  const double slice = options.slice ? *options.slice : chooseSlice(truth);
  std::erase_if(predicted, [](const LabelledSpan& segment) { return segment.label == kNothingKnown; });
  SegmentationScores scores = compareRuns(labelSlices(truth.segments, truth.periods, slice),
                                          labelSlices(predicted, truth.periods, slice), truth.labels());
  scores.slice = slice;
  scores.activities = truth.activities;
  return scores;
}

SegmentationScores scoreSegments(const Dataset& predicted, const Dataset& activities,
                                 const SegmentScoreOptions& options) {
  validate(options);
  Annotation truth = annotate(predicted, activities);
  LabelledSpan extent = {.recording = -1};
  for (LabelledSpan& period : truth.periods) {
    if (period.recording != extent.recording) extent = extentOf(predicted, period.recording);
    period.start = std::max(period.start, extent.start);
    period.end = std::min(period.end, extent.end);
  }
  std::erase_if(truth.periods, [](const LabelledSpan& period) { return period.end <= period.start; });

  checkActivityCount(predicted);
  std::vector<int> labelOf;
  for (const std::string& name : predicted.actions) {
    const auto found = std::ranges::find(truth.activities, name);
    labelOf.push_back(static_cast<int>(found - truth.activities.begin()) + 1);
    if (found == truth.activities.end()) truth.activities.push_back(name);
  }
  Segments guesses;
  for (int at = 0; at < predicted.intervalCount(); ++at) {
    guesses.push_back({predicted.recording[at], labelOf[predicted.action[at]], predicted.start[at], predicted.end[at]});
  }
  return scoreAgainst(truth, std::move(guesses), options);
}

}  // namespace tempolearn::segmentation
