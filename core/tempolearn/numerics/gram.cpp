#include "tempolearn/numerics/gram.h"

#include <Eigen/Core>
#include <algorithm>
#include <numeric>
#include <vector>

#include "tempolearn/common/lists.h"
#include "tempolearn/common/pace.h"
#include "tempolearn/numerics/kernels.h"

namespace tempolearn {
namespace {

// The inner loops stay out of the coroutine, whose variables would live in memory and not in registers.
template <class Number>
[[gnu::noinline]] void addLowerProducts(SparseRow row, double weight, SymmetricMatrix<Number>& sum) {
  for (int later = 0; later < row.size; ++later) {
    Number* line = sum.row(row.indices[later]);
    const double share = weight * row.values[later];
    for (int earlier = 0; earlier <= later; ++earlier)
      line[row.indices[earlier]] += static_cast<Number>(share * row.values[earlier]);
  }
}

/// Some rows, held twice: dense in strips that fit the fastest cache, and sparse by column.
template <class Number>
class Panel {
 public:
  static constexpr int kMostRows = 208, kStripWidth = SymmetricMatrix<Number>::kStripWidth;

  Panel(int columns, int rows)
      : columns_(columns),
        room_(std::min(rows, kMostRows)),
        strips_((columns / kStripWidth + 1) * room_, Strip::Zero()),
        entries_(columns * room_),
        counts_(columns) {}

  int rows() const { return rows_; }

  [[gnu::noinline]] void add(SparseRow row, double weight) {
    const int room = room_, place = rows_++;
    Strip* strips = &strips_[place];
    Entry* entries = entries_.data();
    int* counts = counts_.data();
    for (int at = 0; at < row.size; ++at) {
      const unsigned column = row.indices[at];
      const double value = row.values[at];
      strips[column / kStripWidth * room][column % kStripWidth] = value;
      entries[column * room + counts[column]++] = {static_cast<Number>(weight * value), place};
    }
  }

  /// Adds the products in one strip of columns, from the diagonal down, and clears the strip.
  [[gnu::noinline]] void addStrip(int first, SymmetricMatrix<Number>& sum) {
    Strip* strip = &strips_[first / kStripWidth * room_];
    for (int line = first; line < columns_; ++line) {
      Strip total = Strip::Zero();
      for (const Entry& entry : std::span(&entries_[line * room_], counts_[line]))
        total += entry.share * strip[entry.row];
      Strip::Map(sum.row(line) + first) += total;
    }
    std::fill_n(strip, rows_, Strip::Zero());
  }

  void clear() {
    std::ranges::fill(counts_, 0);
    rows_ = 0;
  }

 private:
  using Strip = Eigen::Array<Number, kStripWidth, 1>;
  struct Entry {
    Number share;
    int row;
  };

  int columns_, room_;
  int rows_ = 0;
  std::vector<Strip> strips_;
  std::vector<Entry> entries_;
  std::vector<int> counts_;
};

template <class Number>
Job<> addInPanels(const SparseMatrix& matrix, std::span<const int> rows, std::span<const double> weights,
                  SymmetricMatrix<Number>& sum) {
  const int size = matrix.columns;
  Panel<Number> panel(size, rows.size());
  Pace pace;
  for (int at = 0; at < rows.size(); ++at) {
    const Progress progress{"training", static_cast<double>(at) / rows.size()};
    const SparseRow row = sparseRow(matrix, rows[at]);
    // A panel does a strip of products in about the time of two single ones.
    if (row.size * Panel<Number>::kStripWidth > 2 * size) {
      panel.add(row, weights[at]);
    } else {
      addLowerProducts(row, weights[at], sum);
      if (pace.isDueAfter(row.size * row.size)) co_yield progress;
    }
    if (panel.rows() == Panel<Number>::kMostRows || (at + 1 == rows.size() && panel.rows() > 0)) {
      for (int first = 0; first < size; first += Panel<Number>::kStripWidth) {
        panel.addStrip(first, sum);
        if (pace.isDueAfter((size - first) * panel.rows() * 4)) co_yield progress;
      }
      panel.clear();
    }
  }
}

}  // namespace

Job<Matrix> sumOuterProducts(const SparseMatrix& matrix) {
  SymmetricMatrix<double> sum(matrix.columns);
  const std::vector<int> rows = indicesBelow(matrix.rows());
  const std::vector<double> ones(rows.size(), 1);
  co_await addInPanels(matrix, rows, ones, sum);
  co_return sum.whole();
}

Job<> addOuterProducts(const SparseMatrix& matrix, std::span<const int> rows, std::span<const double> weights,
                       SymmetricMatrix<float>& sum) {
  return addInPanels(matrix, rows, weights, sum);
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
