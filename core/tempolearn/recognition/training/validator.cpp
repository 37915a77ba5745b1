#include "tempolearn/recognition/training/validator.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "tempolearn/common/lists.h"
#include "tempolearn/common/pace.h"
#include "tempolearn/numerics/gram.h"
#include "tempolearn/numerics/kernels.h"
#include "tempolearn/recognition/training/relevance.h"
#include "tempolearn/recognition/training/training_set.h"

namespace tempolearn {
namespace {

/// Splits are added until they test this many recordings, and none needs to test more than the second number.
constexpr int kEnoughTested = 1000, kMostTested = 3000;

/// More folds fit on more of the data, and are affordable for small data.
int foldCountFor(int recordings) {
  if (recordings > Validator::kMostForGram) return std::max(5, recordings / kMostTested);
  return std::clamp(1400 / recordings, 3, 5);
}

Selection membersOf(int block, const FeatureLayout& layout, std::span<const double> weights) {
  Selection members;
  for (int feature = 0; feature < weights.size(); ++feature) {
    if (layout.blockOf[feature] != block || weights[feature] == 0) continue;
    members.features.push_back(feature);
    members.weights.push_back(weights[feature]);
  }
  return members;
}

/// For each fit and feature, the squared length of the feature's row of W. All fits share one pass over X.
Job<Matrix> squaredRowNorms(const SparseMatrix& byFeature, std::span<const double> weights,
                            std::vector<RidgeFit> fits) {
  const int classes = fits.empty() ? 0 : fits[0].dual.columns;
  std::vector<double> duals, sums(fits.size() * classes);
  for (int row = 0; row < byFeature.columns; ++row) {
    for (const RidgeFit& fit : fits) duals.insert(duals.end(), fit.dual.row(row).begin(), fit.dual.row(row).end());
  }
  Matrix norms = Matrix::zeros(fits.size(), weights.size());
  Pace pace;
  for (int feature = 0; feature < weights.size(); ++feature) {
    if (weights[feature] == 0) continue;
    const SparseRow row = sparseRow(byFeature, feature);
    std::ranges::fill(sums, 0);
    gatherRows(row, duals.data(), sums.size(), sums);
    for (int fit = 0; fit < norms.rows; ++fit) {
      const double* own = &sums[fit * classes];
      norms(fit, feature) = weights[feature] * std::inner_product(own, own + classes, own, 0.0);
    }
    if (pace.isDueAfter((row.size + 4.0) * sums.size())) co_yield Progress{"tuning"};
  }
  co_return norms;
}

}  // namespace

Validator::Validator(const SparseMatrix& byFeature, const FeatureLayout& layout, Labelling labelling, int seed)
    : byFeature_(byFeature),
      layout_(layout),
      labelling_(std::move(labelling)),
      splits_(makeSplits(labelling_, foldCountFor(labelling_.size()), kEnoughTested, seed)) {
  for (const Split& split : splits_) {
    for (const int recording : split.tested) testedLabels_.push_back(labelling_.labels[recording]);
  }
}

int Validator::Ranked::reasonsFor(const Candidate& candidate) const {
  const int fitting = std::ranges::upper_bound(ends, candidate.mostFeatures) - ends.begin();
  return std::min<int>({candidate.kept, std::max(1, fitting), static_cast<int>(ends.size())});
}

Job<std::vector<double>> Validator::weightsOf(const Candidate& candidate) {
  if (moments_.empty()) moments_ = co_await measureFeatures(byFeature_);
  std::vector<double>& scaled = scaled_[static_cast<int>(candidate.scaling)];
  if (scaled.empty()) scaled = scaleFeatures(moments_, layout_, candidate.scaling);
  std::vector<double> weights = scaled;
  for (int feature = 0; feature < weights.size(); ++feature)
    weights[feature] *= candidate.shares[layout_.blockOf[feature]];
  co_return weights;
}

Job<std::vector<RidgeFit>> Validator::fitAllFeatures(const Candidate& candidate, std::span<const Split> splits) {
  const int scaling = static_cast<int>(candidate.scaling);
  std::vector<double> weights;
  if (!hasGram() || scaled_[scaling].empty()) weights = co_await weightsOf(candidate);
  SymmetricMatrix<float> gram(hasGram() ? labelling_.size() : 0);
  grams_[scaling].resize(layout_.blocks.size());
  for (int block = 0; hasGram() && block < layout_.blocks.size(); ++block) {
    if (candidate.shares[block] == 0) continue;
    SymmetricMatrix<float>& own = grams_[scaling][block];
    if (own.size() == 0) {
      own = SymmetricMatrix<float>(gram.size());
      const Selection members = membersOf(block, layout_, scaled_[scaling]);
      co_await addOuterProducts(byFeature_, members.features, members.weights, own).within(0, 0);
    }
    gram.addScaled(static_cast<float>(candidate.shares[block]), own);
  }
  std::vector<RidgeFit> fits;
  for (const Split& split : splits) {
    const RidgeProblem problem{labelling_, split, candidate.ridge, candidate.scaling != Scaling::none};
    fits.push_back(co_await (hasGram() ? fitRidge(problem, gram) : fitRidge(problem, byFeature_, weights)));
  }
  co_return fits;
}

Validator::Ranked Validator::ordered(std::span<const double> importances, std::span<const double> weights,
                                     const Candidate& candidate) const {
  std::vector<double> totals(layout_.reasonCount), variances(totals.size());
  for (int feature = 0; feature < importances.size(); ++feature) {
    variances[layout_.reasonOf[feature]] += weights[feature] * moments_[feature].variance;
    double& total = totals[layout_.reasonOf[feature]];
    total = candidate.ranking == Ranking::weight ? total + importances[feature] : std::max(total, importances[feature]);
  }
  // A pattern that varies much gets large weights from chance alone.
  for (int reason = 0; candidate.ranking == Ranking::weight && reason < totals.size(); ++reason) {
    if (variances[reason] > 0) totals[reason] /= std::sqrt(variances[reason]);
  }
  std::vector<int> reasons = indicesBelow(totals.size());
  std::erase_if(reasons, [&](int reason) { return !(totals[reason] > 0); });
  // Of equals, the smaller pattern comes first. As floats, totals that differ only by rounding are equal.
  const auto key = [&](int reason) { return std::pair(-static_cast<float>(totals[reason]), reason); };
  const auto last = reasons.begin() + std::min<int>(reasons.size(), candidate.mostKept);
  std::ranges::nth_element(reasons, last, {}, key);
  std::ranges::sort(reasons.begin(), last, {}, key);
  reasons.erase(last, reasons.end());

  std::vector<int> rankOf(totals.size(), -1), next(reasons.size() + 1);
  for (int rank = 0; rank < reasons.size(); ++rank) rankOf[reasons[rank]] = rank;
  std::vector<int> members;
  for (int feature = 0; feature < importances.size(); ++feature) {
    const int rank = rankOf[layout_.reasonOf[feature]];
    if (rank < 0 || !(importances[feature] > 0)) continue;
    members.push_back(feature);
    ++next[rank + 1];
  }
  std::partial_sum(next.begin(), next.end(), next.begin());
  Ranked ranked{{members, std::vector<double>(members.size())},
                {next.begin() + 1, next.end()},
                std::vector<double>(reasons.size())};
  for (const int feature : members) {
    const int rank = rankOf[layout_.reasonOf[feature]], place = next[rank]++;
    ranked.features[place] = feature;
    ranked.weights[place] = weights[feature];
    ranked.variances[rank] += weights[feature] * moments_[feature].variance;
  }
  std::partial_sum(ranked.variances.begin(), ranked.variances.end(), ranked.variances.begin());
  return ranked;
}

Job<std::vector<Validator::Ranked>> Validator::rank(Candidate candidate, std::span<const Split> splits) {
  const std::vector<double> weights = co_await weightsOf(candidate);
  std::vector<Ranked> all;
  if (candidate.ranking == Ranking::weight) {
    const Matrix norms = co_await squaredRowNorms(byFeature_, weights, co_await fitAllFeatures(candidate, splits));
    for (int split = 0; split < norms.rows; ++split) all.push_back(ordered(norms.row(split), weights, candidate));
    co_return all;
  }
  const Matrix relevances = co_await relevancesOf(byFeature_, weights, labelling_, splits);
  std::vector<double> scaled(weights.size());
  for (int split = 0; split < relevances.rows; ++split) {
    for (int feature = 0; feature < weights.size(); ++feature) {
      const double relevance = relevances(split, feature);
      scaled[feature] = relevance > 0 ? relevance * relevance * relevance / moments_[feature].variance : 0;
    }
    all.push_back(ordered(relevances.row(split), scaled, candidate));
  }
  co_return all;
}

Job<RidgeFit> Validator::fitKeptFeatures(const Candidate& candidate, const Split& split, Ranked& ranked) {
  const int reasons = ranked.reasonsFor(candidate), end = reasons > 0 ? ranked.ends[reasons - 1] : 0;
  // Scaling the kept features up to a variance of 1 comes to the same as scaling the ridge down.
  const double variance = reasons > 0 ? ranked.variances[reasons - 1] : 1;
  const RidgeProblem problem{labelling_, split, candidate.ridge * variance};
  if (hasGram() && (ranked.gram.size() == 0 || ranked.featuresInGram > end)) {
    ranked.gram = SymmetricMatrix<float>(labelling_.size());
    ranked.featuresInGram = 0;
  }
  const int first = ranked.featuresInGram;
  const std::span<const int> features = std::span(ranked.features).subspan(first, end - first);
  const std::span<const double> weights = std::span(ranked.weights).subspan(first, end - first);
  RidgeFit fit;
  if (hasGram()) {
    co_await addOuterProducts(byFeature_, features, weights, ranked.gram).within(0, 0);
    ranked.featuresInGram = end;
    fit = co_await fitRidge(problem, ranked.gram);
  } else {
    const SparseMatrix part = selectRows(byFeature_, features);
    fit = co_await fitRidge(problem, part, weights);
  }
  fit.squaredWeights *= variance;
  co_return fit;
}

Job<ValidationScore> Validator::validate(Candidate candidate) {
  std::vector<RidgeFit> fits;
  if (candidate.kept == 0) {
    fits = co_await fitAllFeatures(candidate, splits_);
  } else {
    Candidate ofAnySize = candidate;
    ofAnySize.kept = 0;
    if (std::exchange(rankedFor_, ofAnySize) != ofAnySize) ranked_ = co_await rank(candidate, splits_);
    for (int split = 0; split < splits_.size(); ++split) {
      fits.push_back(co_await fitKeptFeatures(candidate, splits_[split], ranked_[split]));
    }
  }
  Matrix scores = Matrix::zeros(0, labelling_.classes);
  double squaredWeights = 0;
  for (const RidgeFit& fit : fits) {
    for (int row = 0; row < fit.scores.rows; ++row) scores.append(fit.scores.row(row));
    squaredWeights += fit.squaredWeights / fits.size();
  }
  co_yield Progress{"tuning"};
  ValidationScore score = scoreValidation(std::move(scores), testedLabels_);
  score.squaredWeights = squaredWeights;
  co_return score;
}

Job<Selection> Validator::select(Candidate candidate) {
  const std::vector<Split> everything = {{indicesBelow(labelling_.size())}};
  const std::vector<Ranked> all = co_await rank(candidate, everything);
  const Ranked& ranked = all[0];
  const int reasons = ranked.reasonsFor(candidate);
  Selection selection;
  for (int at = 0; reasons > 0 && at < ranked.ends[reasons - 1]; ++at) {
    selection.features.push_back(ranked.features[at]);
    selection.weights.push_back(ranked.weights[at] / ranked.variances[reasons - 1]);
  }
  co_return selection;
}

}  // namespace tempolearn
