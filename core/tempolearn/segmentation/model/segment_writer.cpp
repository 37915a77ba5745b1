#include "tempolearn/segmentation/model/segment_writer.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/segmentation/model/slice_regression.h"

namespace tempolearn::segmentation {

SegmentWriter::SegmentWriter(const SegmenterModel& model, bool live, int recording, double start)
    : model_(model),
      weights_(model.weightsFor(live)),
      changeCost_(live ? 0 : model.smoothing / kWeightUnit),
      recording_(recording),
      writtenUntil_(start) {
  for (int label = 0; label < model.labels(); ++label) {
    paths_.push_back({label});
    logEmphasis_.push_back(std::log(model.emphasis[label]));
  }
}

void SegmentWriter::add(const SpanTable& table, Segments& finished) {
  Matrix scores;
  table.multiply(weights_.values, model_.labels(), scores);
  for (int row = 0; row < table.rows(); ++row) {
    extend(table.slices(row), scores.row(row));
    branch(finished);
  }
}

void SegmentWriter::extend(SliceRange slices, std::span<double> scores) {
  const auto size = static_cast<double>(slices.size());
  for (Path& path : paths_) {
    path.score += size * scores[path.label];
    // Training made the brief labels seem more common than they are. The ridge has already taken back about half.
    scores[path.label] = scores[path.label] * kWeightUnit - logEmphasis_[path.label] / 2;
  }
  softmax(scores);
  best_ = std::ranges::max_element(paths_, {}, &Path::score)->label;
  const double bestScore = paths_[best_].score;
  for (Path& path : paths_) {
    path.score -= bestScore;
    path.to = slices.to;
    path.slices += size;
    path.probabilitySum += size * scores[path.label];
  }
}

void SegmentWriter::branch(Segments& finished) {
  const auto isBehind = [&](const Path& path) { return path.label != best_ && path.score <= -changeCost_; };
  if (std::ranges::count_if(paths_, isBehind) + 1 == paths_.size()) {
    write(paths_[best_].previous, finished);
    paths_[best_].previous = -1;
  }
  closed_.push_back(paths_[best_]);
  for (Path& path : paths_) {
    if (isBehind(path)) path = {path.label, static_cast<int>(closed_.size()) - 1, -changeCost_};
  }
}

void SegmentWriter::write(int last, Segments& finished) {
  std::vector<int> chain;
  for (int at = last; at >= 0; at = closed_[at].previous) chain.push_back(at);
  for (; !chain.empty(); chain.pop_back()) {
    const Path& path = closed_[chain.back()];
    const double end = sliceStart(path.to, model_.features.slice);
    finished.push_back({recording_, path.label, writtenUntil_, end, path.probabilitySum / path.slices});
    writtenUntil_ = end;
  }
  closed_.clear();
}

void SegmentWriter::finish(double end, Segments& finished) {
  write(static_cast<int>(closed_.size()) - 1, finished);
  finished.back().end = end;
}

}  // namespace tempolearn::segmentation
