#pragma once

#include <vector>

#include "tempolearn/common/job.h"
#include "tempolearn/numerics/matrix.h"
#include "tempolearn/numerics/sparse_matrix.h"

namespace tempolearn {

/// The most rows of any square matrix that a solver makes: 32 MB, and about a second to factor.
inline constexpr int kLargestGram = 2048;

/// X and Y as the solvers see them. The loss is ½‖XW − Y‖² + `unexplained`.
struct MultiTaskProblem {
  /// Xᵀ: a row for each feature.
  SparseMatrix features;
  Matrix targets;
  /// Whether X stands for itself less its column means, which would not be sparse.
  bool isCentred = false;
  double unexplained = 0;
  /// Of the original X and Y, if there are intercepts.
  std::vector<double> featureMeans, targetMeans;
};

/// Where there are many more rows than features, X gives way to the Cholesky factor of XᵀX. That has the same optimum,
/// and no later step depends on the number of rows.
Job<MultiTaskProblem> prepareProblem(SparseMatrix x, Matrix y, bool hasIntercepts);

}  // namespace tempolearn
