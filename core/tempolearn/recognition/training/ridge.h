// Ridge regression on one-hot labels, in its dual form (XXᵀ + ridge × I) A = Y. It stands in for aMTL during
// validation, being aMTL with Ω ∝ I and no θ.
#pragma once

#include <span>

#include "tempolearn/common/job.h"
#include "tempolearn/numerics/matrix.h"
#include "tempolearn/numerics/sparse_matrix.h"
#include "tempolearn/numerics/symmetric_matrix.h"
#include "tempolearn/recognition/training/splits.h"

namespace tempolearn {

struct RidgeProblem {
  const Labelling& labelling;
  const Split& split;
  double ridge = 0;
  bool hasIntercepts = true;
};

struct RidgeFit {
  /// A: all recordings × classes, and 0 for those that were not fitted.
  Matrix dual;
  /// Tested recordings × classes.
  Matrix scores;
  /// ‖W‖².
  double squaredWeights = 0;
};

/// By a Cholesky factor of `gram`, which is XXᵀ for all the recordings.
Job<RidgeFit> fitRidge(RidgeProblem problem, const SymmetricMatrix<float>& gram);

/// By conjugate gradients, for more recordings than XXᵀ has room for. `weights` are the squares of the features'
/// scales.
Job<RidgeFit> fitRidge(RidgeProblem problem, const SparseMatrix& byFeature, std::span<const double> weights);

}  // namespace tempolearn
