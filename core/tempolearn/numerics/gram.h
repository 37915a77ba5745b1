#pragma once

#include <span>

#include "tempolearn/common/job.h"
#include "tempolearn/numerics/matrix.h"
#include "tempolearn/numerics/sparse_matrix.h"

namespace tempolearn {

/// Σᵣ weights[r] × (row r)ᵀ(row r), over all rows with weight 1 if no weights are given. For X this is XᵀX, and for
/// its transpose the Gram matrix XXᵀ.
Job<Matrix> sumOuterProducts(const SparseMatrix& matrix, std::span<const double> weights = {});

/// The same to about six digits, in half the time.
Job<Matrix> sumOuterProductsRoughly(const SparseMatrix& matrix, std::span<const double> weights);

/// Turns the Gram matrix of some points into that of the same points less the mean of the first `count`.
void centreGram(Matrix& gram, int count);

}  // namespace tempolearn
