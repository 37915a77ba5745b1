#pragma once

#include <span>

#include "tempolearn/common/job.h"
#include "tempolearn/numerics/matrix.h"
#include "tempolearn/numerics/sparse_matrix.h"
#include "tempolearn/numerics/symmetric_matrix.h"

namespace tempolearn {

/// Σᵣ (row r)ᵀ(row r). For X this is XᵀX, and for its transpose the Gram matrix XXᵀ.
Job<Matrix> sumOuterProducts(const SparseMatrix& matrix);

/// Adds the same for some of the `rows`, each with its weight, to about six digits and in half the time.
Job<> addOuterProducts(const SparseMatrix& matrix, std::span<const int> rows, std::span<const double> weights,
                       SymmetricMatrix<float>& sum);

/// Turns the Gram matrix of some points into that of the same points less the mean of the first `count`.
void centreGram(Matrix& gram, int count);

}  // namespace tempolearn
