#include "tempolearn/recognition/training/relevance.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "tempolearn/common/pace.h"
#include "tempolearn/numerics/kernels.h"
#include "tempolearn/patterns/branchless.h"
#include "tempolearn/recognition/training/scaling.h"

namespace tempolearn {
namespace {

/// Sums a feature once, by class and by the split that tests the recording. A split's sums are the whole less its own.
class RelevanceMeter {
 public:
  RelevanceMeter(const Labelling& labelling, std::span<const Split> splits)
      : labels_(labelling.labels),
        splits_(splits),
        stride_(splits.size() + 1),
        cells_(labelling.classes * stride_),
        inverseSizes_(cells_.size()),
        sums_(splits.size()) {
    for (const int label : labels_) cellOf_.push_back(label * stride_ + splits.size());
    for (int split = 0; split < splits.size(); ++split) {
      for (const int recording : splits[split].tested) cellOf_[recording] = labels_[recording] * stride_ + split;
      for (const int recording : splits[split].fitted) ++inverseSizes_[labels_[recording] * stride_ + split];
    }
    for (double& size : inverseSizes_) size = size > 0 ? 1 / size : 0;
  }

  [[gnu::noinline]] void measure(SparseRow row, int feature, Matrix& relevances) {
    DoublePair* cells = cells_.data();
    const int* cellOf = cellOf_.data();
    for (int at = 0; at < row.size; ++at) {
      const double value = row.values[at];
      cells[cellOf[row.indices[at]]] += DoublePair{value, value * value};
    }
    const int classes = cells_.size() / stride_;
    for (int at = 0; at < std::min(row.size, classes); ++at)
      takeClass(row.size < classes ? labels_[row.indices[at]] : at);
    for (int split = 0; split < sums_.size(); ++split) {
      const auto [moments, between] = std::exchange(sums_[split], {});
      const double count = splits_[split].fitted.size(), mean = moments[0] / count;
      const double variance = varianceOf(moments[0], moments[1], count);
      if (variance > 0) relevances(split, feature) = static_cast<float>((between / count - mean * mean) / variance);
    }
  }

 private:
  struct Sums {
    /// Of the values and of their squares.
    DoublePair moments{};
    double between = 0;
  };

  /// Moves the class's cells to the splits' sums, so that taking it again adds nothing.
  void takeClass(int label) {
    DoublePair* cells = &cells_[label * stride_];
    DoublePair whole = std::exchange(cells[stride_ - 1], DoublePair{});
    for (int split = 0; split + 1 < stride_; ++split) whole += cells[split];
    for (int split = 0; split + 1 < stride_; ++split) {
      const DoublePair fitted = whole - std::exchange(cells[split], DoublePair{});
      sums_[split].moments += fitted;
      sums_[split].between += fitted[0] * fitted[0] * inverseSizes_[label * stride_ + split];
    }
  }

  std::span<const int> labels_;
  std::span<const Split> splits_;
  /// Each class has a cell for each split, and one for the recordings that none tests.
  int stride_;
  std::vector<int> cellOf_;
  std::vector<DoublePair> cells_;
  std::vector<double> inverseSizes_;
  std::vector<Sums> sums_;
};

}  // namespace

Job<Matrix> relevancesOf(const SparseMatrix& byFeature, std::span<const double> weights, const Labelling& labelling,
                         std::span<const Split> splits) {
  RelevanceMeter meter(labelling, splits);
  Matrix relevances = Matrix::zeros(splits.size(), weights.size());
  Pace pace;
  for (int feature = 0; feature < weights.size(); ++feature) {
    if (weights[feature] == 0) continue;
    const SparseRow row = sparseRow(byFeature, feature);
    meter.measure(row, feature, relevances);
    if (pace.isDueAfter(4.0 * row.size + 20)) co_yield Progress{"tuning"};
  }
  co_return relevances;
}

}  // namespace tempolearn
