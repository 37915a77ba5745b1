#include "tempolearn/patterns/span_unions.h"

#include <algorithm>
#include <utility>

namespace tempolearn {
namespace {

/// Spans are found nearly in order, so insertion usually needs few moves.
void sortByStart(std::vector<TimeSpan>& spans) {
  std::size_t moves = 0;
  for (std::size_t next = 1; next < spans.size(); ++next) {
    const TimeSpan span = spans[next];
    std::size_t at = next;
    for (; at > 0 && spans[at - 1].start > span.start; --at) spans[at] = spans[at - 1];
    spans[at] = span;
    moves += next - at;
    if (moves <= 16 * spans.size()) continue;
    std::ranges::sort(spans, {}, &TimeSpan::start);
    return;
  }
}

}  // namespace

void SpanUnions::allow(int count) {
  if (count <= latest_.size()) return;
  latest_.resize(count, kEmpty);
  listOf_.resize(count, -1);
  keys_.allow(count);
}

void SpanUnions::listPieces() {
  listedKeys_.clear();
  for (const auto& [bounds, key] : std::span(pieces_).first(std::exchange(pieceCount_, 0))) {
    if (listOf_[key] < 0) {
      if (listedKeys_.size() == lists_.size()) lists_.emplace_back();
      listOf_[key] = static_cast<int>(listedKeys_.size());
      listedKeys_.push_back(key);
      lists_[listOf_[key]].clear();
    }
    lists_[listOf_[key]].push_back(spanOf(bounds));
  }
}

void SpanUnions::closeGaps() {
  listPieces();
  for (const int key : listedKeys_) latest_[key] = DoublePair{0, -totalLength(joined(key))};
}

std::span<const TimeSpan> SpanUnions::joined(int key) {
  std::vector<TimeSpan>& pieces = lists_[std::exchange(listOf_[key], -1)];
  pieces.push_back(spanOf(latest_[key]));
  sortByStart(pieces);
  std::size_t last = 0;
  for (const TimeSpan span : pieces) {
    if (span.start > pieces[last].end) {
      pieces[++last] = span;
    } else {
      pieces[last].end = greater(pieces[last].end, span.end);
    }
  }
  return {pieces.data(), last + 1};
}

}  // namespace tempolearn
