#include "tempolearn/segmentation/training/segmenter_training.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/segmentation/training/feature_selection.h"
#include "tempolearn/segmentation/training/slice_regression.h"

namespace tempolearn::segmentation {
namespace {

constexpr double kLongestSliceForHours = 3600;
/// What happened long ago tells days apart more than activities, so a feature's prior scale is its lag to this power.
constexpr double kScaleByLag = -0.325;

/// For each label, what a unit of row weight counts. Neighbouring slices say nearly the same, so together all rows
/// count as much as the number of runs. That makes `ridge` mean the same for any slice.
std::vector<double> classWeightsOf(std::span<const LabelledTable> tables, int labels, std::size_t runs,
                                   double balance) {
  std::vector<double> sizes(labels);
  for (const LabelledTable& labelled : tables) {
    for (int row = 0; row < labelled.table.rows(); ++row) {
      if (labelled.labels[row] != kUnlabelled) sizes[labelled.labels[row]] += labelled.rowWeights[row];
    }
  }
  if (std::ranges::count(sizes, 0) > labels - 2) {
    fail(ErrorCode::invalidData, "All the time to learn from has one label. Add activities, or use a shorter slice.");
  }
  std::vector<double> weights(labels);
  double total = 0;
  for (int label = 0; label < labels; ++label) {
    weights[label] = std::pow(std::max(sizes[label], 1.0), -balance);
    total += weights[label] * sizes[label];
  }
  for (double& weight : weights) weight *= static_cast<double>(runs) / total;
  return weights;
}

std::vector<double> priorScalesOf(const SegmenterFeatures& features, bool ahead) {
  std::vector<double> scales(features.count(ahead), 1);
  for (int indicator = 0; features.featureOf(indicator, 0) < scales.size(); ++indicator) {
    for (int level = 0; level < features.lags.size(); ++level) {
      scales[features.featureOf(indicator, level)] = std::pow(features.lags[level], kScaleByLag);
    }
  }
  return scales;
}

/// `runs` are those that meet the window. A row counts for its number of slices. Live labels must turn at the right
/// moment with no view ahead, so for them a long row, in which nothing changes, counts only for the root of that.
LabelledTable labelTable(SliceRange window, std::vector<FeatureSpan> spans, std::span<const LabelRun> runs,
                         bool ahead) {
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
    const auto slices = static_cast<double>(labelled.table.slices(row).size());
    labelled.rowWeights.push_back(ahead ? slices : std::sqrt(slices));
  }
  return labelled;
}

Job<std::vector<LabelledTable>> labelledTables(const Dataset& stream, std::span<const LabelRun> rest,
                                               const SegmenterFeatures& features, bool ahead) {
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
      if (!inside.empty()) tables.push_back(labelTable(window, std::move(spans), inside, ahead));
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
                          .smoothing = options.smoothing,
                          .liveSmoothing = options.liveSmoothing,
                          .trainingTime = annotation.periods.back().end};
  model.features = co_await chooseFeatures(stream, runs, slice, usesHours);
  for (const bool ahead : {false, true}) {
    const auto [from, to] = ahead ? std::pair(0.4, 1.0) : std::pair(0.0, 0.4);
    const auto tables = co_await labelledTables(stream, runs, model.features, ahead).within(from, from);
    const std::vector<double> priorScales = priorScalesOf(model.features, ahead);
    std::vector<double>& classWeights = ahead ? model.classWeights : model.liveClassWeights;
    classWeights = classWeightsOf(tables, model.labels(), runs.size(), options.balance);
    Matrix& weights = ahead ? model.weights : model.liveWeights;
    weights = co_await fitWeights({tables, priorScales, classWeights, options.ridge}).within(from, to);
    for (double& weight : weights.values) weight = std::round(weight / kWeightUnit) + 0.0;  // -0 becomes 0
  }
  co_return model;
}

Job<SegmenterModel> trainSegmenter(const Dataset& stream, const Dataset& activities, SegmenterOptions options) {
  const Annotation annotation = annotate(stream, activities);
  co_return co_await fitSegmenter(stream, annotation, options);
}

}  // namespace tempolearn::segmentation
