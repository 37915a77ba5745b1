#include "tempolearn/recognition/training/search.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

#include "tempolearn/numerics/dense.h"
#include "tempolearn/numerics/gram.h"

namespace tempolearn {
namespace {

constexpr std::array kFocuses = {0.5, 1.0};
/// Single actions are few, and would otherwise each count for too much.
constexpr double kShareOfActions = 0.5;
/// With fewer errors than this there is little left to gain, and a search through so many values is not worth its time.
constexpr double kNegligibleError = 0.01, kManyValues = 1e6;

std::vector<double> addingUpToOne(std::vector<double> shares) {
  const double total = std::accumulate(shares.begin(), shares.end(), 0.0);
  for (double& share : shares) share /= total;
  return shares;
}

struct Search {
  const SparseMatrix& byFeature;
  std::span<const int> labels;
  const FeatureStatistics& statistics;
  const FeatureBlocks& blocks;
  std::span<const double> ridges;
  const RidgeValidation& validation;
  /// For each block, evenly scaled to a variance of 1.
  std::vector<Matrix> grams;
  SearchResult best;

  bool isSettled() const {
    return best.verdict.balancedError < kNegligibleError && byFeature.values.size() > kManyValues;
  }

  /// For each block that has a share.
  Job<std::vector<Matrix>> makeGrams(std::vector<double> shares, bool isLevelled) const {
    for (double& share : shares) share = share > 0;
    const std::vector<double> weights = evenWeights(statistics, blocks, shares, isLevelled);
    std::vector<double> own(weights.size());
    std::vector<Matrix> made(blocks.count());
    for (int block = 0; block < blocks.count(); ++block) {
      if (shares[block] == 0) continue;
      for (int feature = 0; feature < own.size(); ++feature) {
        own[feature] = blocks.blockOf[feature] == block ? weights[feature] : 0;
      }
      const double done = static_cast<double>(block) / blocks.count();
      made[block] = co_await sumOuterProductsRoughly(byFeature, own).within(done, done);
    }
    co_return made;
  }

  Matrix sumOf(const std::vector<Matrix>& parts, std::span<const double> shares) const {
    Matrix gram = Matrix::zeros(labels.size(), labels.size());
    for (int block = 0; block < shares.size(); ++block) {
      if (shares[block] > 0) addScaled(gram.values, shares[block], parts[block].values);
    }
    return gram;
  }

  /// Moves to the trial with the greatest lead, and returns its index, or -1 if none has any.
  int adopt(std::vector<RidgeTrial>& trials) {
    const Verdict standing = best.verdict;
    int chosen = -1;
    double greatest = 0;
    for (int at = 0; at < trials.size(); ++at) {
      Verdict verdict = judge(trials[at].scores, validation.folds().testable);
      const double lead = verdict.leadOver(standing);
      if (!(lead > greatest)) continue;
      greatest = lead;
      chosen = at;
      best.verdict = std::move(verdict);
      best.trial = std::move(trials[at]);
    }
    return chosen;
  }

  Job<> chooseRidge() {
    for (const int size : blocks.sizeOf) best.shares.push_back(size == 1 ? kShareOfActions : 1);
    best.shares = addingUpToOne(best.shares);
    grams = co_await makeGrams(best.shares, true);
    std::vector<RidgeTrial> trials = validation.startTrials(ridges);
    const Matrix gram = sumOf(grams, best.shares);
    co_await validation.testAll(gram, trials).within(1, 1);
    best.trial = trials[0];
    best.verdict = judge(best.trial.scores, validation.folds().testable);
    adopt(trials);
  }

  /// The paper's features alone: where they are best, the other views only add noise.
  Job<> tryPlainSupports() {
    if (isSettled() || std::ranges::count(blocks.windowOf, blocks.plainWindow) == 0) co_return;
    std::vector<double> shares = best.shares;
    for (int block = 0; block < shares.size(); ++block) shares[block] *= blocks.windowOf[block] == blocks.plainWindow;
    shares = addingUpToOne(shares);
    std::vector<Matrix> plain = co_await makeGrams(shares, false);
    std::vector<RidgeTrial> trials = validation.startTrials(ridges);
    const Matrix gram = sumOf(plain, shares);
    co_await validation.testAll(gram, trials).within(1, 1);
    if (adopt(trials) < 0) co_return;
    best.shares = std::move(shares);
    best.isLevelled = false;
    grams = std::move(plain);
  }

  /// Drops the blocks that have this key, if that does better.
  Job<bool> tryWithout(const std::vector<int>& keys, int key) {
    std::vector<double> shares = best.shares;
    for (int block = 0; block < keys.size(); ++block) shares[block] *= keys[block] != key;
    if (isSettled() || std::ranges::max(shares) == 0) co_return false;
    shares = addingUpToOne(shares);
    std::vector<RidgeTrial> trials = validation.startTrials({&best.trial.ridge, 1});
    const Matrix gram = sumOf(grams, shares);
    co_await validation.testAll(gram, trials);
    if (adopt(trials) < 0) co_return false;
    best.shares = std::move(shares);
    co_return true;
  }

  Job<> chooseBlocks(bool choosesSize) {
    for (int size = choosesSize ? std::ranges::max(blocks.sizeOf) : 0; size > 1; --size) {
      if (!co_await tryWithout(blocks.sizeOf, size)) break;
    }
    co_await tryWithout(blocks.sizeOf, 1);
    for (int block = 0; block < blocks.count(); ++block) {
      const bool startsWindow = block == 0 || blocks.windowOf[block] != blocks.windowOf[block - 1];
      if (startsWindow) co_await tryWithout(blocks.windowOf, blocks.windowOf[block]);
    }
  }

  /// Relevance looks at the labels, so each fold measures it afresh without the recordings that it tests.
  Job<> chooseFocus() {
    const InnerFolds& folds = validation.folds();
    const Matrix even = sumOf(grams, best.shares);
    std::vector<RidgeTrial> trials;
    for (int at = 0; at < kFocuses.size(); ++at) {
      for (RidgeTrial& trial : validation.startTrials(ridges)) trials.push_back(std::move(trial));
    }
    for (int fold = 0; fold < folds.count; ++fold) {
      const double done = static_cast<double>(fold) / folds.count;
      std::vector<int> known(labels.begin(), labels.end());
      for (const int recording : folds.test(fold)) known[recording] = -1;
      const std::vector<double> weights =
          relevanceWeights(co_await measureFeatures(byFeature, known).within(done, done), blocks, best.shares);
      Matrix change = co_await sumOuterProductsRoughly(byFeature, weights).within(done, done);
      addScaled(change.values, -1, even.values);
      for (int at = 0; at < kFocuses.size(); ++at) {
        Matrix gram = even;
        addScaled(gram.values, kFocuses[at], change.values);
        const std::span<RidgeTrial> own = std::span(trials).subspan(at * ridges.size(), ridges.size());
        co_await validation.test(gram, fold, own).within(done, done);
      }
    }
    if (const int chosen = adopt(trials); chosen >= 0) best.focus = kFocuses[chosen / ridges.size()];
  }
};

}  // namespace

Job<SearchResult> searchSettings(const SparseMatrix& byFeature, const FeatureStatistics& statistics,
                                 const RidgeValidation& validation, SearchSpace space) {
  Search search{byFeature, validation.labels(), statistics, space.blocks, space.ridges, validation};
  co_await search.chooseRidge().within(0, 0.5);
  co_await search.tryPlainSupports().within(0.5, 0.6);
  if (space.blocks.count() > 0) co_await search.chooseBlocks(space.choosesSize).within(0.6, 0.6);
  if (!search.isSettled()) co_await search.chooseFocus().within(0.7, 1);
  search.best.verdict = judgeWithOffsets(search.best.trial.scores, validation.folds().testable);
  if (search.best.focus == 0) search.best.gram = search.sumOf(search.grams, search.best.shares);
  co_return std::move(search.best);
}

}  // namespace tempolearn
