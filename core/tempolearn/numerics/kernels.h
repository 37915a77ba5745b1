// The two sparse-by-dense products in which training spends its time.
#pragma once

#include <span>

#include "tempolearn/numerics/sparse_matrix.h"

namespace tempolearn {

struct SparseRow {
  const int* indices;
  const double* values;
  int size;
};

inline SparseRow sparseRow(const SparseMatrix& matrix, int row) {
  const int first = matrix.offsets[row];
  return {matrix.indices.data() + first, matrix.values.data() + first, matrix.offsets[row + 1] - first};
}

/// sum += Σᵢ shares[i] × row i, where `rows` holds rows of `stride` numbers.
void gatherRows(SparseRow shares, const double* rows, int stride, std::span<double> sum);

/// row i += shares[i] × term, for each i.
void scatterRows(SparseRow shares, std::span<const double> term, double* rows);

}  // namespace tempolearn
