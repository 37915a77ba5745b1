// Scores candidates on recordings that they were not fitted to. Whatever looks at the labels, such as the choice of
// patterns, is done again for each split without the recordings that it tests.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "tempolearn/recognition/training/ridge.h"
#include "tempolearn/recognition/training/scaling.h"
#include "tempolearn/recognition/training/validation_score.h"

namespace tempolearn {

/// What decides which patterns are kept. Their weights in a fit to all features suit data in which many each tell a
/// little. Their relevance, each by itself, finds the few that tell all among very many.
enum class Ranking : std::uint8_t { weight, relevance };

struct Candidate {
  /// For each block, its share of the variance.
  std::vector<double> shares;
  Scaling scaling = Scaling::levelled;
  double ridge = 0;
  /// How many patterns and statistics to keep. 0 keeps all.
  int kept = 0;
  /// The most that `kept` will ever be, and the most features that those kept may have.
  int mostKept = 0, mostFeatures = 0;
  Ranking ranking = Ranking::weight;

  bool operator==(const Candidate&) const = default;
};

/// Some features, with the squares of their scales.
struct Selection {
  std::vector<int> features;
  std::vector<double> weights;
};

class Validator {
 public:
  /// Up to this many recordings, candidates share Gram matrices and cost little.
  static constexpr int kMostForGram = 1000;

  /// `byFeature` is Xᵀ. It and the layout must outlive this. Run one job at a time.
  Validator(const SparseMatrix& byFeature, const FeatureLayout& layout, Labelling labelling, int seed);

  Job<ValidationScore> validate(Candidate candidate);
  /// The candidate's features, chosen on all the recordings.
  Job<Selection> select(Candidate candidate);

  /// In the order of the rows of the scores.
  const std::vector<int>& testedLabels() const { return testedLabels_; }

 private:
  /// One split's features, best reason first, and the Gram matrix of the first so many.
  struct Ranked : Selection {
    /// For each reason: where its features end, and their variance so far.
    std::vector<int> ends;
    std::vector<double> variances;
    SymmetricMatrix<float> gram;
    int featuresInGram = 0;

    int reasonsFor(const Candidate& candidate) const;
  };

  Job<std::vector<double>> weightsOf(const Candidate& candidate);
  Job<std::vector<RidgeFit>> fitAllFeatures(const Candidate& candidate, std::span<const Split> splits);
  Job<RidgeFit> fitKeptFeatures(const Candidate& candidate, const Split& split, Ranked& ranked);
  Job<std::vector<Ranked>> rank(Candidate candidate, std::span<const Split> splits);
  Ranked ordered(std::span<const double> importances, std::span<const double> weights,
                 const Candidate& candidate) const;
  bool hasGram() const { return labelling_.size() <= kMostForGram; }

  const SparseMatrix& byFeature_;
  const FeatureLayout& layout_;
  Labelling labelling_;
  std::vector<Split> splits_;
  std::vector<int> testedLabels_;

  std::vector<FeatureMoments> moments_;
  /// By scaling: the features' weights, and each block's Gram matrix once it has been needed.
  std::array<std::vector<double>, 3> scaled_;
  std::array<std::vector<SymmetricMatrix<float>>, 3> grams_;
  /// For each split, and the candidate that they are for, whatever it keeps.
  std::vector<Ranked> ranked_;
  std::optional<Candidate> rankedFor_;
};

}  // namespace tempolearn
