#include "tempolearn/segmentation/model/viterbi_decoder.h"

#include <algorithm>

namespace tempolearn::segmentation {

ViterbiDecoder::ViterbiDecoder(const SegmenterModel& model, double start)
    : model_(model),
      changeCost_(model.smoothing / kWeightUnit),
      writtenUntil_(start),
      probabilities_(model.classWeights) {
  for (int label = 0; label < model.labels(); ++label) paths_.push_back({label});
}

void ViterbiDecoder::add(const SpanTable& table, Segments& finished) {
  Matrix scores;
  table.multiply(model_.weights.values, model_.labels(), scores);
  for (int row = 0; row < table.rows(); ++row) {
    extend(table.slices(row), scores.row(row));
    branch(finished);
  }
}

void ViterbiDecoder::extend(SliceRange slices, std::span<double> scores) {
  const auto size = static_cast<double>(slices.size());
  for (Path& path : paths_) path.score += size * scores[path.label];
  probabilities_.replace(scores);
  best_ = std::ranges::max_element(paths_, {}, &Path::score)->label;
  const double bestScore = paths_[best_].score;
  for (Path& path : paths_) {
    path.score -= bestScore;
    path.to = slices.to;
    path.slices += size;
    path.probabilitySum += size * scores[path.label];
  }
}

void ViterbiDecoder::branch(Segments& finished) {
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

void ViterbiDecoder::write(int last, Segments& finished) {
  std::vector<int> chain;
  for (int at = last; at >= 0; at = closed_[at].previous) chain.push_back(at);
  for (; !chain.empty(); chain.pop_back()) {
    const Path& path = closed_[chain.back()];
    const double end = sliceStart(path.to, model_.features.slice);
    finished.push_back({0, path.label, writtenUntil_, end, path.probabilitySum / path.slices});
    writtenUntil_ = end;
  }
  closed_.clear();
}

void ViterbiDecoder::finish(double end, Segments& finished) {
  write(static_cast<int>(closed_.size()) - 1, finished);
  finished.back().end = end;
}

}  // namespace tempolearn::segmentation
