#include "tempolearn/segmentation/training/segmenter_training.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/segmentation/model/slice_regression.h"
#include "tempolearn/segmentation/training/cue_choice.h"

namespace tempolearn::segmentation {
namespace {

constexpr double kLongestSliceForHours = 3600;
constexpr double kTrustInLongerReach = 0.7;

/// For each label, what one of its slices counts. Neighbouring slices say nearly the same, so together all slices count
/// as much as the number of runs. That makes `ridge` mean the same for any slice.
std::vector<double> emphasisOf(const std::vector<LabelRun>& runs, int labels, double balance) {
  std::vector<double> slices(labels);
  for (const LabelRun& run : runs) slices[run.label] += static_cast<double>(run.size());
  if (std::ranges::count(slices, 0) > labels - 2) {
    fail(ErrorCode::invalidData, "All the time to learn from has one label. Add activities, or use a shorter slice.");
  }
  std::vector<double> emphasis(labels);
  double total = 0;
  for (int label = 0; label < labels; ++label) {
    emphasis[label] = std::pow(std::max(slices[label], 1.0), -balance);
    total += emphasis[label] * slices[label];
  }
  for (double& each : emphasis) each *= static_cast<double>(runs.size()) / total;
  return emphasis;
}

/// What happened long ago tells days apart more than activities, so each longer reach is trusted less.
std::vector<double> spreadsOf(const StreamFeatures& features, bool ahead) {
  std::vector<double> spreads(features.count(ahead), 1);
  for (int cue = 0; features.featureOf(cue, 0) < spreads.size(); ++cue) {
    for (int level = 1; level < features.reaches.size(); ++level) {
      spreads[features.featureOf(cue, level)] = kTrustInLongerReach * spreads[features.featureOf(cue, level - 1)];
    }
  }
  return spreads;
}

/// `runs` are those that meet the window.
LabelledTable labelTable(SliceRange window, std::vector<FeatureSpan> spans, std::span<const LabelRun> runs) {
  std::vector<int> cuts;
  for (const LabelRun& run : runs) {
    for (const Slice edge : {run.from, run.to})
      cuts.push_back(static_cast<int>(std::clamp(edge, window.from, window.to) - window.from));
  }
  LabelledTable labelled = {SpanTable(window, std::move(spans), cuts)};
  auto run = runs.begin();
  for (int row = 0; row < labelled.table.rows(); ++row) {
    const Slice at = labelled.table.slices(row).from;
    while (run != runs.end() && run->to <= at) ++run;
    labelled.labels.push_back(run != runs.end() && run->from <= at ? run->label : kUnlabelled);
  }
  return labelled;
}

Job<std::vector<LabelledTable>> labelledTables(const Dataset& stream, std::span<const LabelRun> rest,
                                               const StreamFeatures& features, bool ahead) {
  std::vector<LabelledTable> tables;
  const std::vector<int> numbers = features.numbersOf(stream);
  while (!rest.empty()) {
    const std::span<const LabelRun> runs = takeRecording(rest);
    WindowReader reader(features, changesOf(stream, runs[0].recording, numbers), {runs[0].from, runs.back().to}, ahead);
    while (!reader.prepare()) co_yield Progress{"training", 0};
    while (!reader.isDone()) {
      co_yield Progress{"training", 0};
      const SliceRange window = reader.window();
      std::vector<FeatureSpan> spans = reader.take();
      const std::span<const LabelRun> inside(std::ranges::upper_bound(runs, window.from, {}, &LabelRun::to),
                                             std::ranges::lower_bound(runs, window.to, {}, &LabelRun::from));
      if (!inside.empty()) tables.push_back(labelTable(window, std::move(spans), inside));
    }
  }
  co_return tables;
}

}  // namespace

Job<SegmenterModel> fitSegmenter(const Dataset& stream, const Annotation& annotation, SegmenterOptions options) {
  validate(options);
  const double slice = options.slice ? *options.slice : chooseSlice(annotation);
  const std::vector<LabelRun> runs = labelSlices(annotation.segments, annotation.periods, slice);
  const bool usesHours = options.timeOfDay && stream.dates && slice <= kLongestSliceForHours;
  SegmenterModel model = {.activities = annotation.activities,
                          .emphasis = emphasisOf(runs, annotation.labels(), options.balance),
                          .smoothing = options.smoothing};
  model.features = co_await chooseFeatures(stream, runs, slice, usesHours);
  for (const bool ahead : {false, true}) {
    const auto [from, to] = ahead ? std::pair(0.4, 1.0) : std::pair(0.0, 0.4);
    const auto tables = co_await labelledTables(stream, runs, model.features, ahead).within(from, from);
    const std::vector<double> spreads = spreadsOf(model.features, ahead);
    Matrix& weights = ahead ? model.weights : model.liveWeights;
    weights = co_await fitWeights({tables, spreads, model.emphasis, options.ridge}).within(from, to);
    for (double& weight : weights.values) weight = std::round(weight / kWeightUnit) + 0.0;  // -0 becomes 0
  }
  co_return model;
}

Job<SegmenterModel> trainSegmenter(const Dataset& stream, const Dataset& activities, SegmenterOptions options) {
  const Annotation annotation = annotate(stream, activities);
  co_return co_await fitSegmenter(stream, annotation, options);
}

}  // namespace tempolearn::segmentation
