#include "tempolearn/numerics/kernels.h"

#include <Eigen/Core>

namespace tempolearn {
namespace {

template <int width>
using Block = Eigen::Array<double, width, 1>;

/// Calls `visit<width>(first column)` for blocks that cover the columns and each fit in the SIMD registers.
template <class Visitor>
void forEachBlock(int columns, const Visitor& visit) {
  int at = 0;
  for (; at + 16 <= columns; at += 16) visit.template operator()<16>(at);
  const auto take = [&]<int width>() {
    if (at + width > columns) return;
    visit.template operator()<width>(at);
    at += width;
  };
  take.template operator()<10>();
  take.template operator()<8>();
  take.template operator()<6>();
  take.template operator()<5>();
  take.template operator()<4>();
  take.template operator()<3>();
  take.template operator()<2>();
  take.template operator()<1>();
}

}  // namespace

void gatherRows(SparseRow shares, const double* rows, int stride, std::span<double> sum) {
  forEachBlock(sum.size(), [&]<int width>(int first) {
    Block<width> total = Block<width>::Map(&sum[first]);
    for (int at = 0; at < shares.size; ++at) {
      total += shares.values[at] * Block<width>::Map(rows + first + shares.indices[at] * stride);
    }
    Block<width>::Map(&sum[first]) = total;
  });
}

void scatterRows(SparseRow shares, std::span<const double> term, double* rows) {
  const int stride = term.size();
  forEachBlock(stride, [&]<int width>(int first) {
    const Block<width> part = Block<width>::Map(&term[first]);
    for (int at = 0; at < shares.size; ++at) {
      Block<width>::Map(rows + first + shares.indices[at] * stride) += shares.values[at] * part;
    }
  });
}

}  // namespace tempolearn
