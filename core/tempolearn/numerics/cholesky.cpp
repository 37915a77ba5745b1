#include "tempolearn/numerics/cholesky.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/pace.h"
#include "tempolearn/numerics/dense.h"

namespace tempolearn {
namespace {

/// A share of the diagonal, added so that rounding cannot make a singular matrix indefinite.
constexpr double kJitter = 1e-12;
/// Rows are factored this many at a time, so that each earlier row is read from memory once for all of them.
constexpr int kRowsAtOnce = 16;

void eliminate(const Matrix& factor, int row, std::span<double> vector) {
  vector[row] = (vector[row] - dot(factor.row(row).first(row), vector)) / factor(row, row);
}

}  // namespace

Job<Matrix> choleskyFactor(const Matrix& matrix, int size, double ridge) {
  Matrix factor = Matrix::zeros(size, size);
  Pace pace;
  for (int first = 0; first < size; first += kRowsAtOnce) {
    const int end = std::min(size, first + kRowsAtOnce);
    for (int row = first; row < end; ++row) std::ranges::copy(matrix.row(row).first(row), factor.row(row).begin());
    for (int column = 0; column < end; ++column) {
      if (column >= first) {
        const std::span<const double> known = factor.row(column).first(column);
        const double added = ridge + kJitter * std::abs(matrix(column, column));
        const double pivot = std::max(added, matrix(column, column) + added - dot(known, known));
        factor(column, column) = pivot > 0 ? std::sqrt(pivot) : 1e-150;
      }
      for (int row = std::max(first, column + 1); row < end; ++row) eliminate(factor, column, factor.row(row));
    }
    if (pace.isDueAfter(0.5 * kRowsAtOnce * end * end)) co_yield Progress{"training", static_cast<double>(end) / size};
  }
  co_return factor;
}

void solveLower(const Matrix& factor, std::span<const std::span<double>> vectors) {
  for (int row = 0; row < factor.rows; ++row) {
    for (const std::span<double> vector : vectors) eliminate(factor, row, vector);
  }
}

void solveCholesky(const Matrix& factor, std::span<const std::span<double>> vectors) {
  solveLower(factor, vectors);
  for (int row = factor.rows - 1; row >= 0; --row) {
    for (const std::span<double> vector : vectors) {
      vector[row] /= factor(row, row);
      addScaled(vector.first(row), -vector[row], factor.row(row));
    }
  }
}

}  // namespace tempolearn
