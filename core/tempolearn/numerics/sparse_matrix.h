#pragma once

#include <span>
#include <vector>

#include "tempolearn/common/reflection.h"

namespace tempolearn {

/// Compressed rows: row r holds the entries from offsets[r] up to offsets[r + 1], by rising column.
struct SparseMatrix {
  int columns = 0;
  std::vector<int> offsets = {0};
  std::vector<int> indices;
  std::vector<double> values;
  TEMPOLEARN_FIELDS(columns, offsets, indices, values)

  int rows() const { return static_cast<int>(offsets.size()) - 1; }
  void add(int column, double value) {
    indices.push_back(column);
    values.push_back(value);
  }
  void endRow() { offsets.push_back(static_cast<int>(indices.size())); }
};

inline double dotRow(const SparseMatrix& matrix, int row, std::span<const double> dense) {
  double sum = 0;
  for (int at = matrix.offsets[row]; at < matrix.offsets[row + 1]; ++at) {
    sum += matrix.values[at] * dense[matrix.indices[at]];
  }
  return sum;
}

inline void addScaledRow(const SparseMatrix& matrix, int row, double scale, std::span<double> dense) {
  for (int at = matrix.offsets[row]; at < matrix.offsets[row + 1]; ++at) {
    dense[matrix.indices[at]] += scale * matrix.values[at];
  }
}

double squaredRowNorm(const SparseMatrix& matrix, int row);

SparseMatrix transposed(const SparseMatrix& matrix);

/// Checks every invariant of a matrix from a file, and that its values are finite.
void requireSparse(const SparseMatrix& matrix, int columns);

}  // namespace tempolearn
