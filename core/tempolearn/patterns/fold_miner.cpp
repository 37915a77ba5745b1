#include "tempolearn/patterns/fold_miner.h"

#include <algorithm>
#include <utility>

#include "tempolearn/patterns/miner.h"

namespace tempolearn {
namespace {

// Past this multiple of the budget, the shared patterns cost more than mining each fold.
constexpr double kMostSharedPatterns = 4;

/// Whether any view's window on any recording comes from the gaps between instants.
bool needsInstantLength(const Dataset& dataset, double tolerance) {
  const Timeline timeline =
      buildTimeline(dataset, 0, dataset.recordingCount(), ActionMap::byName(dataset, dataset.actions), tolerance);
  for (const int recording : timeline.recording) {
    if (timeline.clocks[recording].meanLength == 0) return true;
  }
  return false;
}

bool isAtLeast(const Thresholds& thresholds, const Thresholds& lowest) {
  return thresholds.minRecordings >= lowest.minRecordings && thresholds.minSupport >= lowest.minSupport;
}

/// Tells which patterns are frequent in some of the rows of a matrix that holds their supports.
class TrainingCounts {
 public:
  TrainingCounts(const SparseMatrix& matrix, std::span<const int> rows, int firstColumn, int patterns)
      : matrix_(matrix), rows_(rows), firstColumn_(firstColumn), frequentIn_(patterns) {}

  std::vector<int> frequentAt(const Thresholds& thresholds) {
    if (thresholds.minSupport != countedAt_) count(thresholds);
    std::vector<int> patterns;
    for (int pattern = 0; pattern < frequentIn_.size(); ++pattern) {
      if (frequentIn_[pattern] >= thresholds.minRecordings) patterns.push_back(pattern);
    }
    return patterns;
  }

 private:
  void count(const Thresholds& thresholds) {
    countedAt_ = thresholds.minSupport;
    std::ranges::fill(frequentIn_, 0);
    for (const int row : rows_) {
      const int* indices = matrix_.indices.data();
      const int* end = indices + matrix_.offsets[row + 1];
      for (const int* at = std::lower_bound(indices + matrix_.offsets[row], end, firstColumn_);
           at < end && *at - firstColumn_ < frequentIn_.size(); ++at) {
        frequentIn_[*at - firstColumn_] += thresholds.isReachedBy(matrix_.values[at - indices]);
      }
    }
  }

  const SparseMatrix& matrix_;
  std::span<const int> rows_;
  int firstColumn_;
  std::vector<int> frequentIn_;
  double countedAt_ = -1;
};

}  // namespace

/// Every pattern that is frequent in all the recordings. That includes every one frequent in a part of them, at these
/// thresholds or higher ones.
struct FoldMiner::Shared {
  Thresholds thresholds;
  /// Its views are those asked for, and then the one mined in if it is not among them.
  FeatureSpace space;
  int minedView;
  std::shared_ptr<const SparseMatrix> matrix;
};

SparseMatrix FoldFeatures::rows(std::span<const int> recordings) const {
  std::vector<int> featureOf(shared->columns, -1);
  for (int feature = 0; feature < columns.size(); ++feature) featureOf[columns[feature]] = feature;
  std::size_t most = 0;
  for (const int recording : recordings) most += shared->offsets[recording + 1] - shared->offsets[recording];
  SparseMatrix part{space.featureCount(), {0}, std::vector<int>(most), std::vector<double>(most)};
  int count = 0;
  for (const int recording : recordings) {
    for (int at = shared->offsets[recording], end = shared->offsets[recording + 1]; at < end; ++at) {
      const int feature = part.indices[count] = featureOf[shared->indices[at]];
      part.values[count] = shared->values[at];
      count += feature >= 0;
    }
    part.offsets.push_back(count);
  }
  part.indices.resize(count);
  part.values.resize(count);
  return part;
}

FoldMiner::FoldMiner(const Dataset& dataset, MiningOptions options, std::vector<FeatureView> views)
    : dataset_(dataset),
      options_(std::move(options)),
      views_(std::move(views)),
      // These drop patterns after the budget has counted them.
      triesSharing_(!options_.closed && options_.withActions.empty()),
      needsInstantLength_(needsInstantLength(dataset, options_.tolerance)) {}

Job<> FoldMiner::share(Thresholds needed, double instantLength) {
  // Proving a rung the lowest that fits takes the rung below it too, and other folds differ a little.
  const Thresholds lowest = Ladder(dataset_, options_)[0];
  const Thresholds thresholds{std::max(lowest.minSupport, needed.minSupport * 0.9 - 0.011),
                              std::max(lowest.minRecordings, needed.minRecordings * 9 / 10 - 1)};
  const Miner miner(dataset_, options_, instantLength);
  if (needed.raised) {
    if (!co_await miner.fits(thresholds, kMostSharedPatterns * options_.maxPatterns).within(0, 0.2)) co_return;
  }
  FeatureSpace space = (co_await miner.mineAt(thresholds).within(0.2, 0.4)).space;
  std::vector<FeatureView> views = views_;
  const int minedView = static_cast<int>(std::ranges::find(views, options_.view()) - views.begin());
  if (minedView == views.size()) views.push_back(options_.view());
  space.setViews(std::move(views));
  auto matrix = std::make_shared<const SparseMatrix>(co_await extractFeatures(space, dataset_).within(0.4, 1));
  shared_ = std::make_shared<const Shared>(Shared{thresholds, std::move(space), minedView, std::move(matrix)});
}

std::optional<FoldFeatures> FoldMiner::foldFromShared(std::span<const int> training, const Dataset& part) const {
  if (!shared_) return std::nullopt;
  const double instantLength = typicalInstantGap(part);
  if (needsInstantLength_ && instantLength != shared_->space.instantLength) return std::nullopt;

  const int patternCount = shared_->space.patterns.count();
  TrainingCounts counts(*shared_->matrix, training, shared_->minedView * patternCount, patternCount);
  const Ladder ladder(part, options_);
  const auto fits = [&](int rung) { return counts.frequentAt(ladder[rung]).size() <= options_.maxPatterns; };
  int known = 0;
  while (known <= ladder.top() && !isAtLeast(ladder[known], shared_->thresholds)) ++known;
  // Lower rungs cannot be counted, so they have to be ruled out by this one's being too low.
  if (known > ladder.top() || (known > 0 && fits(known))) return std::nullopt;
  int rung = known;
  for (int high = fits(known) ? known : ladder.top(); rung < high;) {
    const int middle = (rung + high) / 2;
    if (fits(middle)) {
      high = middle;
    } else {
      rung = middle + 1;
    }
  }

  FoldFeatures fold{{part.actions, {}, {}, {}, options_.tolerance, instantLength}, ladder[rung], shared_->matrix};
  const std::vector<int> frequent = counts.frequentAt(fold.thresholds);
  for (const int pattern : frequent) fold.space.patterns.add(shared_->space.patterns[pattern]);
  fold.space.setViews(views_);
  for (int view = 0; view < views_.size(); ++view) {
    for (const int pattern : frequent) fold.columns.push_back(view * patternCount + pattern);
  }
  return fold;
}

Job<FoldFeatures> FoldMiner::fold(std::vector<int> training) {
  const Dataset part = selectRecordings(dataset_, training);
  if (auto fold = foldFromShared(training, part)) co_return std::move(*fold);

  MinedPatterns mined = co_await minePatterns(part, options_).within(0, 0.3);
  if (training.size() < dataset_.recordingCount() && std::exchange(triesSharing_, false)) {
    co_await share(mined.thresholds, mined.space.instantLength).within(0.3, 1);
    if (auto fold = foldFromShared(training, part)) co_return std::move(*fold);
  }
  FoldFeatures fold{std::move(mined.space), mined.thresholds};
  fold.space.setViews(views_);
  fold.shared = std::make_shared<const SparseMatrix>(co_await extractFeatures(fold.space, dataset_).within(0.3, 1));
  fold.columns = fold.space.cells;
  co_return fold;
}

}  // namespace tempolearn
