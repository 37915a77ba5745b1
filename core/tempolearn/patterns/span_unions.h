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
  struct Piece {
    DoublePair bounds;
    int key;

    // Most of the room for pieces is never used, so it is not cleared.
    Piece() {}
    Piece(DoublePair bounds, int key) : bounds(bounds), key(key) {}
  };

 public:
  /// It calls nothing while it adds, so that the caller's loop keeps its variables in registers.
  class Writer {
   public:
    /// For at most `spans` more.
    Writer(SpanUnions& unions, std::size_t spans)
        : unions_(unions), latest_(unions.latest_.data()), keys_(unions.keys_) {
      if (unions.pieceCount_ + spans > unions.pieces_.size()) unions.pieces_.resize(unions.pieceCount_ + spans);
    }

    void add(int key, TimeSpan span) {
      const DoublePair latest = latest_[key];
      const DoublePair bounds{span.start, -span.end};
      const DoublePair gaps = bounds + DoublePair{latest[1], latest[0]};
      if (gaps[0] > 0 || gaps[1] > 0) [[unlikely]] {
        unions_.pieces_[unions_.pieceCount_++] = {latest, key};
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
    listPieces();
    for (const int key : keys_.keys()) {
      const TimeSpan only = spanOf(latest_[key]);
      visit(key, listOf_[key] >= 0 ? joined(key) : std::span(&only, 1));
      latest_[key] = kEmpty;
    }
    keys_.clear();
  }

  /// The same with just the length of each union, which allows a loop without calls.
  template <class Visit>
  void drainLengths(const Visit& visit) {
    if (pieceCount_ > 0) closeGaps();
    DoublePair* latest = latest_.data();
    for (const int key : keys_.keys()) {
      const TimeSpan only = spanOf(std::exchange(latest[key], kEmpty));
      visit(key, only.end - only.start);
    }
    keys_.clear();
  }

  std::size_t keyCount() const { return keys_.keys().size(); }
  std::size_t bytes() const { return pieceCount_ * sizeof(Piece); }

 private:
  /// It is apart from no span, and any span replaces it.
  static constexpr DoublePair kEmpty{kMissing, kMissing};

  static TimeSpan spanOf(DoublePair bounds) { return {bounds[0], -bounds[1]}; }
  /// Moves the pieces to their keys' lists.
  void listPieces();
  std::span<const TimeSpan> joined(int key);
  /// Gives each key one span that is as long as its union.
  void closeGaps();

  /// For each key, a start and a negated end, so that one minimum widens both.
  std::vector<DoublePair> latest_;
  KeyList keys_;
  /// Spans that were apart from the next under their key.
  std::vector<Piece> pieces_;
  std::size_t pieceCount_ = 0;
  /// For each key, its list of pieces or -1, and for each list its key. Lists are reused, so they seldom allocate.
  std::vector<int> listOf_, listedKeys_;
  std::vector<std::vector<TimeSpan>> lists_;
};

inline double totalLength(std::span<const TimeSpan> spans) {
  double total = 0;
  for (const TimeSpan& span : spans) total += span.end - span.start;
  return total;
}

}  // namespace tempolearn
