#pragma once

#include <memory>
#include <vector>

#include "tempolearn/patterns/collector.h"
#include "tempolearn/patterns/feature_space.h"

namespace tempolearn {

struct MinedPatterns {
  /// One feature for each pattern, in the view that it was mined in.
  FeatureSpace space;
  Thresholds thresholds;
  /// For each pattern, as in CountedPatterns.
  std::vector<int> frequentIn, presentIn;
  std::vector<double> meanSupport;
  /// From size 1 to the largest that has a pattern.
  std::vector<int> countBySize;
  /// In the data's unit of time, where each recording has its own.
  std::optional<double> medianWindow;
  TEMPOLEARN_FIELDS(space, thresholds, frequentIn, presentIn, meanSupport, countBySize, medianWindow)
};

/// Finds the frequent patterns (section 3 of Liu et al., 2015). The work comes in units, by the patterns' first action,
/// which any number of miners on the same arguments may share.
class Miner {
 public:
  /// The dataset must outlive this. The instant length is the dataset's own unless one is given.
  Miner(const Dataset& dataset, MiningOptions options, std::optional<double> instantLength = {});

  /// All the units, and their merging.
  Job<MinedPatterns> mine();

  int unitCount() const;
  /// The units' share of the progress; merging has the rest.
  static double unitsShare(const MiningOptions& options);
  /// Run one such job at a time, and each to its end.
  Job<MinedPart> unit(int index);
  /// Takes every unit's part, in order. If the budget has to raise minSupport, this mines again.
  Job<MinedPatterns> merge(std::vector<MinedPart> parts) const;

  /// Whether at most `maxPatterns` are frequent. It stops as soon as more are.
  Job<bool> fits(Thresholds thresholds, double maxPatterns) const;
  Job<MinedPatterns> mineAt(Thresholds thresholds, Collector::Listing listing = Collector::Listing::frequent) const;

 private:
  struct Pass;

  Job<int> climb(Budget budget) const;
  /// Keeps the patterns that are frequent in at least `minRecordings`.
  Job<MinedPatterns> assemble(std::vector<MinedPart> parts, Thresholds thresholds, int minRecordings) const;
  Budget recordingsBudget() const;
  double medianWindow() const;

  const Dataset& dataset_;
  MiningOptions options_;
  Ladder ladder_;
  PatternLimits limits_;
  double instantLength_;
  Timeline timeline_;
  std::vector<Window> windows_;
  /// The pass that this miner's units share, and how many actions it found frequent.
  std::shared_ptr<Pass> firstPass_;
  int firstActions_ = 0;
};

Job<MinedPatterns> minePatterns(const Dataset& dataset, MiningOptions options);

}  // namespace tempolearn
