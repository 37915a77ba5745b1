// Dense matrices whose columns are the classes, and so are few.
#pragma once

#include <span>
#include <vector>

#include "tempolearn/common/job.h"
#include "tempolearn/numerics/matrix.h"
#include "tempolearn/numerics/sparse_matrix.h"

namespace tempolearn {

Matrix identityMatrix(int size);
Matrix transposed(const Matrix& matrix);
SparseMatrix sparseFrom(const Matrix& matrix);

/// Replaces `matrix` by matrix × square.
Job<> multiplyBy(Matrix& matrix, const Matrix& square);

/// Adds rowᵀrow to the lower triangle.
void addOuterProduct(Matrix& sum, std::span<const double> row);

/// Subtracts from each column its mean, and returns the means.
std::vector<double> centreColumns(Matrix& matrix);

struct SingularValues {
  /// Falling.
  std::vector<double> values;
  /// Column k belongs to value k.
  Matrix vectors;
};

/// The singular values and right singular vectors of M, from the lower triangle of MᵀM.
SingularValues singularValues(const Matrix& crossProduct);

}  // namespace tempolearn
