#pragma once

#include <functional>
#include <span>
#include <vector>

#include "tempolearn/common/job.h"
#include "tempolearn/numerics/matrix.h"

namespace tempolearn {

/// The lower triangular L with LLᵀ = the leading `size` rows and columns of `matrix`, plus ridge × I. The matrix is
/// positive semi-definite. Eigen's LLT cannot pause, and gives up where rounding makes a pivot negative.
Job<Matrix> choleskyFactor(const Matrix& matrix, int size, double ridge);

/// FFᵀ + rest × I, which stands in for a larger matrix.
struct LowRank {
  Matrix factor;
  double rest = 0;
};

/// The first `rank` columns of a Cholesky factor that always takes the largest pivot. `rest` keeps the trace. It needs
/// only the matrix's diagonal and `rank` of its rows.
Job<LowRank> pivotedCholesky(std::vector<double> diagonal, std::function<std::vector<double>(int)> rowAt, int rank);

/// Replaces each of the vectors v by L⁻¹v.
void solveLower(const Matrix& factor, std::span<const std::span<double>> vectors);

/// Replaces each of the vectors v by (LLᵀ)⁻¹v.
void solveCholesky(const Matrix& factor, std::span<const std::span<double>> vectors);

}  // namespace tempolearn
