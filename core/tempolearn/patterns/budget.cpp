#include "tempolearn/patterns/budget.h"

#include <algorithm>
#include <cmath>

namespace tempolearn {
namespace {

/// Without labels, all the recordings are one class.
int smallestClass(const Dataset& dataset) {
  std::vector<int> sizes(dataset.labels.size());
  for (const int label : dataset.label) {
    if (label >= 0) ++sizes[label];
  }
  int smallest = std::max(1, dataset.recordingCount());
  for (const int size : sizes) {
    if (size > 0) smallest = std::min(smallest, size);
  }
  return smallest;
}

}  // namespace

Ladder::Ladder(const Dataset& dataset, const MiningOptions& options) {
  lowest_.minSupport = options.minSupport.value_or(options.keepsRare ? 0 : lowest_.minSupport);
  lowest_.minRecordings = options.minRecordings.value_or(lowest_.minRecordings);
  if (!options.minRecordings) recordingsRungs_ = smallestClass(dataset) - 1;
  // With an infinite window every support is 1.
  if (!options.minSupport && options.window != kInfinity) supportRungs_ = options.keepsRare ? 100 : 99;
}

Thresholds Ladder::operator[](int rung) const {
  return {rung > recordingsRungs_ ? (100 + rung - top()) / 100.0 : lowest_.minSupport,
          lowest_.minRecordings + std::min(rung, recordingsRungs_), rung > 0};
}

int Ladder::rungOfSupport(double support) const {
  const int nearest = top() - 100 + static_cast<int>(std::rint(support * 100));
  return (*this)[nearest].isReachedBy(support) ? nearest : nearest - 1;
}

Budget::Budget(const Ladder& ladder, int firstRung, int lastRung, double maxPatterns)
    : ladder_(ladder), rung_(firstRung), maxPatterns_(maxPatterns), counts_(lastRung + 1) {}

void Budget::add(int highestRung, int patterns) {
  const int rung = std::min(highestRung, static_cast<int>(counts_.size()) - 1);
  if (rung < rung_) return;
  counts_[rung] += patterns;
  kept_ += patterns;
  while (kept_ > maxPatterns_) kept_ -= counts_[rung_++];
}

}  // namespace tempolearn
