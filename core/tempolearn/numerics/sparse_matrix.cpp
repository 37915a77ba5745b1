#include "tempolearn/numerics/sparse_matrix.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "tempolearn/common/error.h"

namespace tempolearn {

double squaredRowNorm(const SparseMatrix& matrix, int row) {
  double sum = 0;
  for (int at = matrix.offsets[row]; at < matrix.offsets[row + 1]; ++at) sum += matrix.values[at] * matrix.values[at];
  return sum;
}

SparseMatrix transposed(const SparseMatrix& matrix) {
  const std::size_t entries = matrix.values.size();
  SparseMatrix result{matrix.rows(), std::vector<int>(matrix.columns + 1), std::vector<int>(entries),
                      std::vector<double>(entries)};
  for (const int column : matrix.indices) ++result.offsets[column + 1];
  std::partial_sum(result.offsets.begin(), result.offsets.end(), result.offsets.begin());
  std::vector<int> next = result.offsets;
  for (int row = 0; row < matrix.rows(); ++row) {
    for (int at = matrix.offsets[row]; at < matrix.offsets[row + 1]; ++at) {
      const int place = next[matrix.indices[at]]++;
      result.indices[place] = row;
      result.values[place] = matrix.values[at];
    }
  }
  return result;
}

void requireSparse(const SparseMatrix& matrix, int columns) {
  const std::vector<int>& offsets = matrix.offsets;
  requireModel(matrix.columns == columns && !offsets.empty() && offsets.front() == 0 &&
                   std::ranges::is_sorted(offsets) && offsets.back() == matrix.indices.size() &&
                   matrix.indices.size() == matrix.values.size(),
               "a sparse matrix has the wrong shape");
  for (int row = 0; row < matrix.rows(); ++row) {
    int previous = -1;
    for (int at = offsets[row]; at < offsets[row + 1]; ++at) {
      requireModel(matrix.indices[at] > previous && matrix.indices[at] < columns && std::isfinite(matrix.values[at]),
                   "a sparse matrix has a bad entry");
      previous = matrix.indices[at];
    }
  }
}

}  // namespace tempolearn
