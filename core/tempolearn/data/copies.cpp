#include "tempolearn/data/copies.h"

#include <set>
#include <tuple>

namespace tempolearn {

std::vector<int> originalsOf(const Dataset& dataset) {
  const auto sizeOf = [&](int recording) { return dataset.offsets[recording + 1] - dataset.offsets[recording]; };
  const auto intervalAt = [&](int recording, int index) {
    const int at = dataset.offsets[recording] + index;
    return std::tuple(dataset.start[at], dataset.end[at], dataset.action[at]);
  };
  const auto precedes = [&](int a, int b) {
    if (sizeOf(a) != sizeOf(b)) return sizeOf(a) < sizeOf(b);
    for (int index = 0; index < sizeOf(a); ++index) {
      if (intervalAt(a, index) != intervalAt(b, index)) return intervalAt(a, index) < intervalAt(b, index);
    }
    return false;
  };
  std::set<int, decltype(precedes)> distinct(precedes);
  std::vector<int> originals(dataset.recordingCount());
  for (int recording = 0; recording < originals.size(); ++recording) {
    originals[recording] = sizeOf(recording) == 0 ? recording : *distinct.insert(recording).first;
  }
  return originals;
}

}  // namespace tempolearn
