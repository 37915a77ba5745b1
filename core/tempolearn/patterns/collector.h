#pragma once

#include <cstdint>
#include <vector>

#include "tempolearn/patterns/budget.h"
#include "tempolearn/patterns/pattern.h"
#include "tempolearn/patterns/walker.h"

namespace tempolearn {

/// Patterns, with what mining found out about each.
struct CountedPatterns {
  PatternList patterns;
  /// In how many recordings it reaches minSupport, and in how many it has an instance at all.
  std::vector<int> frequentIn, presentIn;
  /// Over all recordings.
  std::vector<double> meanSupport;
  TEMPOLEARN_FIELDS(patterns, frequentIn, presentIn, meanSupport)

  void add(PatternCodes pattern, int frequent, int present, double support);
  void addFrom(const CountedPatterns& other, int index);
  void append(const CountedPatterns& other);
  void clear();
  /// The memory needed to build these, of which half is the copy made in growing or joining them.
  double bytes() const;
};

/// What a collector found in one stretch of work.
struct MinedPart {
  /// By size - 1. Incomplete unless `isListed`.
  std::vector<CountedPatterns> levels;
  bool isListed = true;
  /// What it added to the budget's counts.
  std::vector<int> counts;
  TEMPOLEARN_FIELDS(levels, isListed, counts)
};

/// Which patterns are wanted, whatever their support.
struct PatternLimits {
  int maxSize = 1;
  bool repeats = true;
  /// A pattern must hold one action from each list.
  std::vector<std::vector<int>> required;

  /// How many of the required actions the pattern lacks.
  int missingFrom(PatternCodes pattern) const;
  /// Whether it is wanted or part of one that is, given that its parent is.
  bool allow(PatternCodes pattern) const;
};

/// The visitor that keeps the frequent patterns.
class Collector : public PatternVisitor {
 public:
  /// `counts` lists nothing. `candidates` also lists every extension of a frequent pattern that has an instance.
  enum class Listing : std::uint8_t { counts, frequent, frequentWhileTheyFit, candidates };

  /// Patterns are listed if they are frequent on the budget's rung when they are found. minSupport may rise only where
  /// they are just counted.
  Collector(std::span<const Window> windows, PatternLimits limits, int maxMegabytes, Budget budget, Listing listing);

  bool enter(int size, int member, int keyCount) override;
  void see(int recording, SpanUnions& unions) override;
  int worthSeeing(int recordingsLeft) override;
  std::span<const int> choose(int size) override;

  const Budget& budget() const { return budget_; }
  /// What was found since the last call.
  MinedPart take();

 private:
  struct Tally {
    int frequentIn = 0, presentIn = 0;
    double support = 0;
  };

  /// The latest patterns of one size that share a parent, and the highest rung on which each is frequent.
  struct Family {
    CountedPatterns members;
    std::vector<int> rungs;
  };

  void findSupportRungs();
  PatternCodes codesOf(int size, int key);
  void list(int size, const CountedPatterns& family);

  std::span<const Window> windows_;
  PatternLimits limits_;
  int maxMegabytes_;
  Budget budget_;
  Listing listing_;

  /// By size - 1.
  std::vector<Family> families_;
  std::vector<CountedPatterns> levels_;
  double listedBytes_ = 0;
  std::vector<int> countsTaken_;

  // The rest is about the pattern that is being extended.
  int parent_ = 0;
  Thresholds thresholds_;
  std::vector<Tally> tallies_;
  KeyList seenKeys_;
  /// Only while minSupport rises: a key for each recording, under the highest rung that its support there reaches.
  std::vector<std::vector<int>> keysByRung_;
  std::vector<int> reachedIn_, rungOfKey_;
  std::vector<int> keptKeys_, codes_;
};

/// Refuses patterns that need more memory than option maxMemory allows.
void requirePatternsFit(double bytes, int maxMegabytes);

}  // namespace tempolearn
