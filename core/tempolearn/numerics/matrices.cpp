#include "tempolearn/numerics/matrices.h"

#include <Eigen/Eigenvalues>
#include <algorithm>
#include <cmath>

#include "tempolearn/common/pace.h"
#include "tempolearn/numerics/dense.h"
#include "tempolearn/numerics/kernels.h"

namespace tempolearn {

Matrix identityMatrix(int size) {
  Matrix identity = Matrix::zeros(size, size);
  for (int at = 0; at < size; ++at) identity(at, at) = 1;
  return identity;
}

Matrix transposed(const Matrix& matrix) {
  Matrix result = Matrix::zeros(matrix.columns, matrix.rows);
  for (int row = 0; row < matrix.rows; ++row) {
    for (int column = 0; column < matrix.columns; ++column) result(column, row) = matrix(row, column);
  }
  return result;
}

SparseMatrix sparseFrom(const Matrix& matrix) {
  SparseMatrix sparse{.columns = matrix.columns};
  for (int row = 0; row < matrix.rows; ++row) {
    for (int column = 0; column < matrix.columns; ++column) {
      if (matrix(row, column) != 0) sparse.add(column, matrix(row, column));
    }
    sparse.endRow();
  }
  return sparse;
}

Job<> multiplyBy(Matrix& matrix, const Matrix& square) {
  const int size = square.rows;
  std::vector<int> indices(size);
  std::vector<double> shares(size);
  Pace pace;
  for (int index = 0; index < matrix.rows; ++index) {
    const std::span<double> row = matrix.row(index);
    int count = 0;
    for (int column = 0; column < size; ++column) {
      if (row[column] == 0) continue;
      indices[count] = column;
      shares[count++] = std::exchange(row[column], 0);
    }
    if (count > 0) gatherRows({indices.data(), shares.data(), count}, square.values.data(), size, row);
    if (pace.isDueAfter((count + 1) * size)) co_yield Progress{"training", static_cast<double>(index) / matrix.rows};
  }
}

void addOuterProduct(Matrix& sum, std::span<const double> row) {
  for (int later = 0; later < row.size(); ++later) {
    double* line = &sum(later, 0);
    const double share = row[later];
    for (int earlier = 0; earlier <= later; ++earlier) line[earlier] += share * row[earlier];
  }
}

std::vector<double> centreColumns(Matrix& matrix) {
  std::vector<double> means(matrix.columns);
  for (int row = 0; row < matrix.rows; ++row) addScaled(means, 1, matrix.row(row));
  for (double& mean : means) mean /= matrix.rows;
  for (int row = 0; row < matrix.rows; ++row) addScaled(matrix.row(row), -1, means);
  return means;
}

SingularValues singularValues(const Matrix& crossProduct) {
  const int size = crossProduct.rows;
  // Read by columns, a lower triangle is an upper one.
  const Eigen::MatrixXd lower = Eigen::MatrixXd::Map(crossProduct.values.data(), size, size).transpose();
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(lower);
  SingularValues result{std::vector<double>(size), Matrix::zeros(size, size)};
  for (int rank = 0; rank < size; ++rank) {
    result.values[rank] = std::sqrt(std::max(0.0, solver.eigenvalues()[size - 1 - rank]));
    for (int row = 0; row < size; ++row) result.vectors(row, rank) = solver.eigenvectors()(row, size - 1 - rank);
  }
  return result;
}

}  // namespace tempolearn
