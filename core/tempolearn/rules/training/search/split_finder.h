// Gives a new test its constant. One pass sums expected and observed counts in each bin of a feature, as gradient
// boosting does; the test whose points differ most from what the model expects is taken.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "tempolearn/common/random.h"
#include "tempolearn/rules/training/search/features.h"
#include "tempolearn/rules/training/search/residuals.h"

namespace tempolearn::rules {

struct Split {
  BinTest test;
  /// A quick estimate of the nats that it would save.
  double score = -kInfinity;
};

class SplitFinder {
 public:
  /// Keeps references to both.
  SplitFinder(Features& features, const Residuals& residuals) : features_(features), residuals_(residuals) {}

  /// Turns to about a `share` of the points in `fires`, and picks one that the model gets wrong: new tests hold there,
  /// so that different candidates mend different mistakes. `fires` may have a run for each action. False if it is
  /// empty.
  bool focus(BitSpan fires, double share, Random& random);
  /// The operations that one call of bestTest takes.
  double work() const;
  Split bestTest(int feature);
  std::optional<BinTest> randomTest(int feature, Random& random);

 private:
  /// One action at one point. Its counts are in fixed point, the observed above the expected, so one addition sums
  /// both.
  struct Cell {
    int point, index;
    std::uint64_t counts;
  };

  void sampleCells(BitSpan fires, int firstWord, int stride);
  void sumPoints(const std::uint16_t* bins);
  void sumCells(const Feature& feature, bool isOfAnyAction);
  Split bestOfSums(int feature, int quads, int pickedBin);

  Features& features_;
  const Residuals& residuals_;
  std::vector<int> points_;
  /// The sampled cells are the first of the buffer.
  std::vector<Cell> cellBuffer_;
  std::span<const Cell> cells_;
  std::vector<std::uint64_t> cellSums_;
  std::uint32_t draw_ = 0;
  int picked_ = 0;
  double share_ = 1;
  /// For each bin, and for all of them up to it.
  std::vector<Quad> expected_, observed_;
};

}  // namespace tempolearn::rules
