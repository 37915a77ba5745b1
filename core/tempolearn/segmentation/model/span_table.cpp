#include "tempolearn/segmentation/model/span_table.h"

#include <algorithm>

namespace tempolearn::segmentation {

SpanTable::SpanTable(SliceRange window, std::vector<FeatureSpan> spans, std::span<const int> cuts)
    : origin_(window.from), spans_(std::move(spans)) {
  std::vector<int> rowAt(window.size() + 1);
  rowAt.front() = rowAt.back() = 1;
  for (const int cut : cuts) rowAt[cut] = 1;
  for (const FeatureSpan& span : spans_) rowAt[span.from] = rowAt[span.to] = 1;
  for (int at = 0; at < rowAt.size(); ++at) {
    if (rowAt[at] == 0) continue;
    rowAt[at] = static_cast<int>(edges_.size());
    edges_.push_back(at);
  }
  for (FeatureSpan& span : spans_) span = {span.feature, rowAt[span.from], rowAt[span.to]};
  spans_.shrink_to_fit();
}

void SpanTable::multiply(std::span<const double> weights, int labels, Matrix& scores) const {
  scores.rows = rows() + 1;
  scores.columns = labels;
  scores.values.assign(scores.rows * labels, 0);
  double* cells = scores.values.data();
  for (const auto& [feature, from, to] : spans_) {
    const double* __restrict weight = &weights[feature * labels];
    double* __restrict first = cells + from * labels;
    double* __restrict past = cells + to * labels;
    for (int label = 0; label < labels; ++label) {
      first[label] += weight[label];
      past[label] -= weight[label];
    }
  }
  for (int at = labels; at < rows() * labels; ++at) cells[at] += cells[at - labels];
}

void SpanTable::addTransposed(Matrix& values, std::span<double> sums) const {
  const int labels = values.columns;
  double* cells = values.values.data();
  std::ranges::fill(values.row(rows()), 0);
  for (int at = rows() * labels - 1; at >= 0; --at) cells[at] += cells[at + labels];
  for (const auto& [feature, from, to] : spans_) {
    double* __restrict sum = &sums[feature * labels];
    for (int label = 0; label < labels; ++label)
      sum[label] += cells[from * labels + label] - cells[to * labels + label];
  }
}

}  // namespace tempolearn::segmentation
