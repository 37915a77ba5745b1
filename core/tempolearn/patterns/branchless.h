// The miner's inner loops turn on comparisons that are as good as random, where a branch costs more than all the rest.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace tempolearn {

using DoublePair = double __attribute__((vector_size(2 * sizeof(double))));

inline DoublePair both(double value) {
  return DoublePair{value, value};
}

/// Lane by lane; `first` where `second` is NaN.
inline DoublePair lesser(DoublePair first, DoublePair second) {
  return second < first ? second : first;
}

inline DoublePair greater(DoublePair first, DoublePair second) {
  return first < second ? second : first;
}

// WebAssembly engines branch to choose between two doubles, but not between two vectors.
inline double lesser(double first, double second) {
  return lesser(both(first), both(second))[0];
}

inline double greater(double first, double second) {
  return greater(both(first), both(second))[0];
}

/// Distinct keys, in the order in which they were met.
class KeyList {
 public:
  /// Keeps the list's end in a register while it lives.
  class Writer {
   public:
    explicit Writer(KeyList& list) : list_(list), end_(list.keys_.data() + list.count_) {}
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;
    ~Writer() { list_.count_ = end_ - list_.keys_.data(); }

    void addIf(bool isNew, int key) {
      *end_ = key;
      end_ += isNew;
    }

   private:
    KeyList& list_;
    int* end_;
  };

  /// Makes room for keys below `count`.
  void allow(int count) { keys_.resize(count + 1); }
  std::span<const int> keys() const { return {keys_.data(), count_}; }
  void clear() { count_ = 0; }

 private:
  std::vector<int> keys_;
  std::size_t count_ = 0;
};

}  // namespace tempolearn
