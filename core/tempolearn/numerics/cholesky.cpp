#include "tempolearn/numerics/cholesky.h"

#include <Eigen/Core>
#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "tempolearn/common/pace.h"
#include "tempolearn/numerics/dense.h"

namespace tempolearn {
namespace {

/// A share of the diagonal, added so that rounding cannot make a singular matrix indefinite.
constexpr double kJitter = 1e-12;
/// Rows are factored this many at a time, so that each earlier row is read from memory once for all of them.
constexpr int kRowsAtOnce = 16;

using Vectors = std::span<const std::span<double>>;

/// One step of forward substitution for `count` vectors, which share each load of the factor's row.
template <int count>
void eliminateFrom(const Matrix& factor, int row, Vectors vectors) {
  using Pair = Eigen::Array2d;
  const double* known = factor.row(row).data();
  std::array<Pair, count> sums;
  sums.fill(Pair::Zero());
  for (int at = 0; at + 2 <= row; at += 2) {
    const Pair part = Pair::Map(known + at);
#pragma GCC unroll 8
    for (int each = 0; each < count; ++each) sums[each] += part * Pair::Map(vectors[each].data() + at);
  }
  for (int each = 0; each < count; ++each) {
    const double odd = row % 2 == 1 ? known[row - 1] * vectors[each][row - 1] : 0;
    vectors[each][row] = (vectors[each][row] - sums[each].sum() - odd) / known[row];
  }
}

[[gnu::noinline]] void eliminate(const Matrix& factor, int row, Vectors vectors) {
  for (; vectors.size() >= 4; vectors = vectors.subspan(4)) eliminateFrom<4>(factor, row, vectors);
  for (const std::span<double> vector : vectors) {
    vector[row] = (vector[row] - dot(factor.row(row).first(row), vector)) / factor(row, row);
  }
}

}  // namespace

Job<Matrix> choleskyFactor(const Matrix& matrix, int size, double ridge) {
  Matrix factor = Matrix::zeros(size, size);
  Pace pace;
  for (int first = 0; first < size; first += kRowsAtOnce) {
    const int end = std::min(size, first + kRowsAtOnce);
    std::vector<std::span<double>> rows;
    for (int row = first; row < end; ++row) {
      rows.push_back(factor.row(row));
      std::ranges::copy(matrix.row(row).first(row), rows.back().begin());
    }
    for (int column = 0; column < end; ++column) {
      if (column >= first) {
        const std::span<const double> known = factor.row(column).first(column);
        const double added = ridge + kJitter * std::abs(matrix(column, column));
        const double pivot = std::max(added, matrix(column, column) + added - dot(known, known));
        factor(column, column) = pivot > 0 ? std::sqrt(pivot) : 1e-150;
      }
      eliminate(factor, column, Vectors(rows).subspan(std::max(0, column + 1 - first)));
    }
    if (pace.isDueAfter(0.5 * kRowsAtOnce * end * end)) co_yield Progress{"training", static_cast<double>(end) / size};
  }
  co_return factor;
}

Job<LowRank> pivotedCholesky(std::vector<double> diagonal, std::function<std::vector<double>(int)> rowAt, int rank) {
  std::vector<double>& left = diagonal;
  const int size = left.size();
  Matrix factor = Matrix::zeros(size, rank);
  const double negligible = kJitter * std::ranges::max(left);
  for (int column = 0; column < rank; ++column) {
    const int pivot = std::ranges::max_element(left) - left.begin();
    if (left[pivot] <= negligible) break;
    const std::vector<double> entries = rowAt(pivot);
    const double scale = 1 / std::sqrt(left[pivot]);
    for (int row = 0; row < size; ++row) {
      const double value = scale * (entries[row] - dot(factor.row(pivot).first(column), factor.row(row)));
      factor(row, column) = value;
      left[row] -= value * value;
    }
    co_yield Progress{"training", static_cast<double>(column) / rank};
  }
  co_return LowRank{std::move(factor), std::max(0.0, std::accumulate(left.begin(), left.end(), 0.0) / size)};
}

void solveLower(const Matrix& factor, std::span<const std::span<double>> vectors) {
  for (int row = 0; row < factor.rows; ++row) eliminate(factor, row, vectors);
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
