#include "tempolearn/recognition/training/training_set.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "tempolearn/common/lists.h"
#include "tempolearn/common/pace.h"
#include "tempolearn/recognition/training/augmentation.h"
#include "tempolearn/recognition/training/statistic_choice.h"

namespace tempolearn {
namespace {

/// Moves the entries of one row to their places in a transposed matrix.
[[gnu::noinline]] void scatterEntries(const SparseMatrix& from, int row, std::span<const int> featureOf, int column,
                                      std::vector<int>& next, SparseMatrix& into) {
  for (int at = from.offsets[row], end = from.offsets[row + 1]; at < end; ++at) {
    const int feature = featureOf[from.indices[at]];
    if (feature < 0) continue;
    const int place = next[feature]++;
    into.indices[place] = column;
    into.values[place] = from.values[at];
  }
}

/// The transpose of the fold's rows with `further` columns beside them. A copy of those rows first would double the
/// memory that training needs.
Job<SparseMatrix> transposeRows(const FoldFeatures& fold, std::span<const int> rows, const SparseMatrix& further) {
  const SparseMatrix& shared = *fold.shared;
  const int first = fold.columns.size();
  std::vector<int> featureOf(shared.columns, -1), furtherOf(further.columns);
  for (int feature = 0; feature < first; ++feature) featureOf[fold.columns[feature]] = feature;
  std::iota(furtherOf.begin(), furtherOf.end(), first);

  std::vector<int> next(first + further.columns + 1);
  for (const int row : rows) {
    for (int at = shared.offsets[row]; at < shared.offsets[row + 1]; ++at) ++next[featureOf[shared.indices[at]] + 1];
  }
  for (const int column : further.indices) ++next[first + column + 1];
  next[0] = 0;
  std::partial_sum(next.begin(), next.end(), next.begin());
  SparseMatrix result{static_cast<int>(rows.size()), next, std::vector<int>(next.back()),
                      std::vector<double>(next.back())};
  Pace pace;
  for (int at = 0; at < rows.size(); ++at) {
    scatterEntries(shared, rows[at], featureOf, at, next, result);
    if (further.columns > 0) scatterEntries(further, at, furtherOf, at, next, result);
    if (pace.isDueAfter(10.0 * (shared.offsets[rows[at] + 1] - shared.offsets[rows[at]])))
      co_yield Progress{"features"};
  }
  co_return result;
}

}  // namespace

TrainingSets::TrainingSets(const Dataset& dataset, RecognizerOptions options)
    : dataset_(dataset), options_(std::move(options)) {
  validate(options_);
  requireLabels(dataset);
  if (isMultiTaskModel(options_.model)) requireTasksFit(dataset.labels.size());
}

Job<FoldFeatures> TrainingSets::mine(std::vector<int>& rows, FeatureTable& table) {
  table.summary = {static_cast<int>(rows.size())};
  Dataset& recordings = table.recordings = selectRecordings(dataset_, rows);
  recordings.labels = keepUsedNames(recordings.labels, recordings.label);
  recordings.actions = keepUsedNames(recordings.actions, recordings.action);
  const bool hasCopies = options_.actionErrors > 0 || options_.partial;
  if (hasCopies) recordings = withCopies(recordings, options_.actionErrors, options_.partial, options_.seed);
  if (hasCopies || isSequenceModel(options_.model)) rows = indicesBelow(recordings.recordingCount());
  if (isSequenceModel(options_.model)) {
    table.space.actions = recordings.actions;
    co_return FoldFeatures{.shared =
                               std::make_shared<SparseMatrix>(SparseMatrix{0, std::vector<int>(rows.size() + 1)})};
  }

  FeaturePlan plan = planFeatures(recordings, options_);
  if (!miner_ || !plan.isSameAs(plan_)) miner_.emplace(hasCopies ? recordings : dataset_, plan.mining, plan.views);
  plan_ = std::move(plan);
  FoldFeatures fold = co_await miner_->fold(rows);
  if (hasCopies || rows.size() == dataset_.recordingCount()) miner_.reset();
  table.space = fold.space;
  table.summary.minedPatterns = fold.space.patterns.count();
  table.summary.thresholds = fold.thresholds;
  co_return fold;
}

Job<TrainingSet> TrainingSets::of(std::vector<int> training) {
  FeatureTable table;
  const FoldFeatures fold = co_await mine(training, table);
  co_return TrainingSet{{std::move(table.recordings), fold.rows(training)}, std::move(table.space), table.summary};
}

Job<FeatureTable> TrainingSets::tableOf(std::vector<int> training) {
  FeatureTable table;
  const FoldFeatures fold = co_await mine(training, table);
  ProposedStatistics proposed;
  if (options_.isTuned()) proposed = proposeStatistics(table.recordings);
  table.statistics = std::move(proposed.statistics);
  table.byFeature = co_await transposeRows(fold, training, proposed.features).within(1, 1);
  co_return table;
}

SparseMatrix selectRows(const SparseMatrix& matrix, std::span<const int> rows) {
  SparseMatrix part{matrix.columns};
  for (const int row : rows)
    part.offsets.push_back(part.offsets.back() + matrix.offsets[row + 1] - matrix.offsets[row]);
  part.indices.reserve(part.offsets.back());
  part.values.reserve(part.offsets.back());
  for (const int row : rows) {
    const int first = matrix.offsets[row], end = matrix.offsets[row + 1];
    part.indices.insert(part.indices.end(), matrix.indices.begin() + first, matrix.indices.begin() + end);
    part.values.insert(part.values.end(), matrix.values.begin() + first, matrix.values.begin() + end);
  }
  return part;
}

ClassifierInput selectRows(const ClassifierInput& examples, std::span<const int> recordings) {
  return {selectRecordings(examples.recordings, recordings), selectRows(examples.features, recordings)};
}

SparseMatrix selectColumns(const SparseMatrix& matrix, std::span<const int> columns) {
  std::vector<int> placeOf(matrix.columns, -1);
  for (int place = 0; place < columns.size(); ++place) placeOf[columns[place]] = place;
  SparseMatrix part{static_cast<int>(columns.size())};
  for (int row = 0; row < matrix.rows(); ++row) {
    for (int at = matrix.offsets[row]; at < matrix.offsets[row + 1]; ++at) {
      if (placeOf[matrix.indices[at]] >= 0) part.add(placeOf[matrix.indices[at]], matrix.values[at]);
    }
    part.endRow();
  }
  return part;
}

}  // namespace tempolearn
