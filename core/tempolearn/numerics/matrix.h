#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "tempolearn/common/reflection.h"

namespace tempolearn {

/// Dense and row by row. Interfaces use this, so that only the files that compute with Eigen have to parse it.
struct Matrix {
  int rows = 0;
  int columns = 0;
  std::vector<double> values;
  TEMPOLEARN_FIELDS(rows, columns, values)

  static Matrix zeros(int rows, int columns);

  double& operator()(int row, int column) { return values[cells(row, columns) + column]; }
  double operator()(int row, int column) const { return values[cells(row, columns) + column]; }
  std::span<double> row(int index) { return {values.data() + cells(index, columns), cells(1, columns)}; }
  std::span<const double> row(int index) const { return {values.data() + cells(index, columns), cells(1, columns)}; }

  void append(std::span<const double> lastRow) {
    values.insert(values.end(), lastRow.begin(), lastRow.end());
    ++rows;
  }

  /// Whether the values fill this shape: a matrix from a file may not.
  bool hasShape(int expectedRows, int expectedColumns) const {
    return rows == expectedRows && columns == expectedColumns && rows >= 0 && columns >= 0 &&
           static_cast<double>(values.size()) == static_cast<double>(rows) * columns;
  }

 private:
  static std::size_t cells(int rows, int columns) { return static_cast<std::size_t>(rows) * columns; }
};

}  // namespace tempolearn
