#include "tempolearn/recognition/model/multi_task_summary.h"

#include <algorithm>
#include <cmath>

namespace tempolearn {

Matrix relatednessOf(const Matrix& omega) {
  Matrix relatedness = Matrix::zeros(omega.rows, omega.rows);
  for (int row = 0; row < omega.rows; ++row) {
    relatedness(row, row) = 1;
    for (int column = 0; column < omega.rows; ++column) {
      const double product = omega(row, row) * omega(column, column);
      if (row == column || !(product > 1e-16)) continue;
      relatedness(row, column) = std::clamp(omega(row, column) / std::sqrt(product), -1.0, 1.0);
    }
  }
  return relatedness;
}

}  // namespace tempolearn
