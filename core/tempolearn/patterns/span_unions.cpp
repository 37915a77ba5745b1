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
    std::ranges::make_heap(spans, {}, &TimeSpan::start);
    std::ranges::sort_heap(spans, {}, &TimeSpan::start);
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

void SpanUnions::setAside(int key) {
  if (listOf_[key] < 0) {
    if (listsInUse_ == lists_.size()) lists_.emplace_back();
    listOf_[key] = static_cast<int>(listsInUse_++);
    lists_[listOf_[key]].clear();
  }
  lists_[listOf_[key]].push_back(spanOf(latest_[key]));
  ++pieceCount_;
}

std::span<const TimeSpan> SpanUnions::joined(int key) {
  setAside(key);
  std::vector<TimeSpan>& pieces = lists_[std::exchange(listOf_[key], -1)];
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
