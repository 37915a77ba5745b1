#pragma once

#include <span>

#include "tempolearn/common/job.h"
#include "tempolearn/numerics/matrix.h"
#include "tempolearn/numerics/sparse_matrix.h"
#include "tempolearn/recognition/training/splits.h"

namespace tempolearn {

/// Splits × features: the share of the feature's variance, among the split's fitted recordings, that lies between the
/// classes. That is the squared correlation ratio. `byFeature` is Xᵀ, and features of weight 0 are passed over. No
/// recording may be tested in two splits.
Job<Matrix> relevancesOf(const SparseMatrix& byFeature, std::span<const double> weights, const Labelling& labelling,
                         std::span<const Split> splits);

}  // namespace tempolearn
