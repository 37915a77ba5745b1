#include "tempolearn/numerics/gram.h"

#include <Eigen/Core>
#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

#include "tempolearn/common/pace.h"
#include "tempolearn/numerics/kernels.h"

namespace tempolearn {
namespace {

// The inner loops stay out of the coroutine, whose variables would live in memory and not in registers.
[[gnu::noinline]] void addLowerProducts(SparseRow row, double weight, Matrix& sum) {
  for (int later = 0; later < row.size; ++later) {
    double* line = &sum(row.indices[later], 0);
    const double share = weight * row.values[later];
    for (int earlier = 0; earlier <= later; ++earlier) line[row.indices[earlier]] += share * row.values[earlier];
  }
}

/// Some rows, held twice: dense in strips that fit the fastest cache, and sparse by column.
template <class Number>
class Panel {
 public:
  static constexpr int kRows = 128, kStripWidth = 128 / sizeof(Number);

  explicit Panel(int columns)
      : columns_(columns),
        strips_((columns / kStripWidth + 1) * kRows, Strip::Zero()),
        shares_(columns * kRows),
        rowsOf_(columns * kRows),
        counts_(columns) {}

  int rows() const { return rows_; }

  [[gnu::noinline]] void add(SparseRow row, double weight) {
    for (int at = 0; at < row.size; ++at) {
      const int column = row.indices[at];
      strips_[column / kStripWidth * kRows + rows_][column % kStripWidth] = row.values[at];
      const int place = column * kRows + counts_[column]++;
      rowsOf_[place] = rows_;
      shares_[place] = weight * row.values[at];
    }
    ++rows_;
  }

  /// Adds the products in one strip of columns, from the diagonal down.
  [[gnu::noinline]] void addStrip(int first, Matrix& sum) const {
    const int width = std::min(kStripWidth, columns_ - first);
    const Strip* strip = &strips_[first / kStripWidth * kRows];
    for (int line = first; line < columns_; ++line) {
      Strip total = Strip::Zero();
      const Number* shares = &shares_[line * kRows];
      const std::uint8_t* rows = &rowsOf_[line * kRows];
      for (int at = 0, count = counts_[line]; at < count; ++at) total += shares[at] * strip[rows[at]];
      double* cells = &sum(line, first);
      for (int at = 0; at < width; ++at) cells[at] += total[at];
    }
  }

  void clear() {
    std::ranges::fill(strips_, Strip::Zero());
    std::ranges::fill(counts_, 0);
    rows_ = 0;
  }

 private:
  using Strip = Eigen::Array<Number, kStripWidth, 1>;

  int columns_;
  int rows_ = 0;
  std::vector<Strip> strips_;
  std::vector<Number> shares_;
  std::vector<std::uint8_t> rowsOf_;
  std::vector<int> counts_;
};

template <class Number>
Job<Matrix> sumInPanels(const SparseMatrix& matrix, std::span<const double> weights) {
  const int size = matrix.columns;
  Matrix sum = Matrix::zeros(size, size);
  Panel<Number> panel(size);
  Pace pace;
  for (int index = 0; index < matrix.rows(); ++index) {
    const Progress progress{"training", static_cast<double>(index) / matrix.rows()};
    const SparseRow row = sparseRow(matrix, index);
    const double weight = weights.empty() ? 1 : weights[index];
    // A panel does a strip of products in about the time of one and a half single ones.
    if (weight != 0 && row.size * Panel<Number>::kStripWidth > 1.5 * size) {
      panel.add(row, weight);
    } else if (weight != 0) {
      addLowerProducts(row, weight, sum);
      if (pace.isDueAfter(row.size * row.size)) co_yield progress;
    }
    if (panel.rows() == Panel<Number>::kRows || (index + 1 == matrix.rows() && panel.rows() > 0)) {
      for (int first = 0; first < size; first += Panel<Number>::kStripWidth) {
        panel.addStrip(first, sum);
        if (pace.isDueAfter((size - first) * panel.rows() * 4)) co_yield progress;
      }
      panel.clear();
    }
  }
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < row; ++column) sum(column, row) = sum(row, column);
  }
  co_return sum;
}

}  // namespace

Job<Matrix> sumOuterProducts(const SparseMatrix& matrix, std::span<const double> weights) {
  return sumInPanels<double>(matrix, weights);
}

Job<Matrix> sumOuterProductsRoughly(const SparseMatrix& matrix, std::span<const double> weights) {
  return sumInPanels<float>(matrix, weights);
}

void centreGram(Matrix& gram, int count) {
  std::vector<double> means(gram.rows);
  for (int row = 0; row < gram.rows; ++row)
    means[row] = std::accumulate(&gram(row, 0), &gram(row, 0) + count, 0.0) / count;
  const double overall = std::accumulate(means.begin(), means.begin() + count, 0.0) / count;
  for (int row = 0; row < gram.rows; ++row) {
    for (int column = 0; column < gram.columns; ++column) gram(row, column) += overall - means[row] - means[column];
  }
}

}  // namespace tempolearn
