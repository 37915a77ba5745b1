#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "tempolearn/patterns/features.h"
#include "tempolearn/patterns/mining_options.h"

namespace tempolearn {

/// Exactly what mining the training recordings alone gives, with its features for every recording.
struct FoldFeatures {
  FeatureSpace space;
  Thresholds thresholds;
  /// All recordings × a superset of the features. Folds that could share their mining hold the same matrix.
  std::shared_ptr<const SparseMatrix> shared;
  /// For each feature of the space, its column in `shared`, rising.
  std::vector<int> columns;

  /// These recordings × the features of the space.
  SparseMatrix rows(std::span<const int> recordings) const;
};

/// Mines all the recordings once, at thresholds a little below those that a fold is likely to need, and then counts
/// only a fold's training recordings. A fold for which that cannot be proved exact is mined by itself.
class FoldMiner {
 public:
  /// The dataset must outlive this.
  FoldMiner(const Dataset& dataset, MiningOptions options, std::vector<FeatureView> views);

  /// `training` is rising, and may be every recording. Run one such job at a time.
  Job<FoldFeatures> fold(std::vector<int> training);

 private:
  struct Shared;

  Job<> share(Thresholds needed, double instantLength);
  std::optional<FoldFeatures> foldFromShared(std::span<const int> training, const Dataset& part) const;

  const Dataset& dataset_;
  MiningOptions options_;
  std::vector<FeatureView> views_;
  std::shared_ptr<const Shared> shared_;
  bool triesSharing_;
  bool needsInstantLength_;
};

}  // namespace tempolearn
