#pragma once

#include <cstddef>
#include <span>
#include <utility>
#include <vector>

#include "tempolearn/common/options.h"
#include "tempolearn/patterns/branchless.h"
#include "tempolearn/patterns/view.h"

namespace tempolearn {

/// The union of time spans under each of many keys. Spans come in any order, and the result does not depend on it.
/// Most overlap the one before under their key and merge with it at once, so they are never stored or sorted.
class SpanUnions {
 public:
  class Writer {
   public:
    explicit Writer(SpanUnions& unions) : unions_(unions), latest_(unions.latest_.data()), keys_(unions.keys_) {}

    void add(int key, TimeSpan span) {
      const DoublePair latest = latest_[key];
      const DoublePair bounds{span.start, -span.end};
      const DoublePair gaps = bounds + DoublePair{latest[1], latest[0]};
      if (gaps[0] > 0 || gaps[1] > 0) [[unlikely]] {
        unions_.setAside(key);
        latest_[key] = bounds;
        return;
      }
      // Only NaN fails this now. Engines branch on a plain test for it.
      keys_.addIf(!(latest[0] <= span.end), key);
      latest_[key] = lesser(bounds, latest);
    }

   private:
    SpanUnions& unions_;
    DoublePair* latest_;
    KeyList::Writer keys_;
  };

  /// Makes room for keys below `count`.
  void allow(int count);

  /// Calls `visit` with each key that has spans, and their union: disjoint spans, in order. Then it forgets them.
  template <class Visit>
  void drain(const Visit& visit) {
    DoublePair* latest = latest_.data();
    if (pieceCount_ == 0) {
      // The usual case gets a loop without calls, whose variables stay in registers.
      for (const int key : keys_.keys()) {
        const TimeSpan only = spanOf(std::exchange(latest[key], kEmpty));
        visit(key, std::span(&only, 1));
      }
    } else {
      for (const int key : keys_.keys()) {
        const TimeSpan only = spanOf(latest[key]);
        visit(key, listOf_[key] >= 0 ? joined(key) : std::span(&only, 1));
        latest[key] = kEmpty;
      }
    }
    keys_.clear();
    pieceCount_ = listsInUse_ = 0;
  }

  std::size_t keyCount() const { return keys_.keys().size(); }
  std::size_t bytes() const { return pieceCount_ * sizeof(TimeSpan); }

 private:
  /// It is apart from no span, and any span replaces it.
  static constexpr DoublePair kEmpty{kMissing, kMissing};

  static TimeSpan spanOf(DoublePair bounds) { return {bounds[0], -bounds[1]}; }
  void setAside(int key);
  std::span<const TimeSpan> joined(int key);

  /// For each key, a start and a negated end, so that one minimum widens both.
  std::vector<DoublePair> latest_;
  KeyList keys_;
  /// For each key, its list of the pieces that were set aside, or -1. Lists are reused, so they seldom allocate.
  std::vector<int> listOf_;
  std::vector<std::vector<TimeSpan>> lists_;
  std::size_t listsInUse_ = 0, pieceCount_ = 0;
};

inline double totalLength(std::span<const TimeSpan> spans) {
  double total = 0;
  for (const TimeSpan& span : spans) total += span.end - span.start;
  return total;
}

}  // namespace tempolearn
