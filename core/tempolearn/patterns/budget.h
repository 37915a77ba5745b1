#pragma once

#include <vector>

#include "tempolearn/data/dataset.h"
#include "tempolearn/patterns/mining_options.h"

namespace tempolearn {

/// The thresholds that the pattern budget may choose from, lowest first. Of those that the user left unset,
/// minRecordings rises to the size of the smallest class, and then minSupport rises by hundredths. The choice is the
/// lowest rung at which the patterns fit, or else the top one.
class Ladder {
 public:
  Ladder(const Dataset& dataset, const MiningOptions& options);
  /// With one rung.
  explicit Ladder(Thresholds thresholds) : lowest_(thresholds) {}

  Thresholds operator[](int rung) const;
  /// The last rung before minSupport rises.
  int lastRecordingsRung() const { return recordingsRungs_; }
  int top() const { return recordingsRungs_ + supportRungs_; }

  /// The highest rung whose minSupport this reaches, given that it reaches one that has risen.
  int rungOfSupport(double support) const;

 private:
  Thresholds lowest_;
  int recordingsRungs_ = 0, supportRungs_ = 0;
};

/// Counts patterns as they are found, and climbs a stretch of the ladder just enough to keep them within a budget.
/// Climbing only ever removes patterns, so it ends where it would have if all had been known from the start.
class Budget {
 public:
  /// One threshold rises from `firstRung` to `lastRung`, not both.
  Budget(const Ladder& ladder, int firstRung, int lastRung, double maxPatterns);

  /// Adds patterns that are frequent up to this rung.
  void add(int highestRung, int patterns = 1);

  const Ladder& ladder() const { return ladder_; }
  int rung() const { return rung_; }
  /// Whether there are too many patterns even on the last rung.
  bool isExceeded() const { return rung_ >= counts_.size(); }
  /// The patterns added so far, by their highest rung.
  const std::vector<int>& counts() const { return counts_; }

 private:
  Ladder ladder_;
  int rung_;
  double maxPatterns_;
  std::vector<int> counts_;
  double kept_ = 0;
};

}  // namespace tempolearn
