// A case that was watched for longer has more of the rare patterns, and steadier supports of the common ones. Where the
// labels differ in how much was watched, that alone would tell them apart.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "tempolearn/findings/cases.h"

namespace tempolearn {

/// What was done to make the labels alike in how much was watched.
struct Matching {
  /// Recordings left out, of groups that had more than those of other labels.
  int leftOut = 0;
  /// Whether recordings were cut to the lengths of other labels' ones.
  bool isShortened = false;
  /// The share of the labelled intervals that is left.
  double kept = 1;
  TEMPOLEARN_FIELDS(leftOut, isShortened, kept)
};

struct MatchedData {
  /// It has the same recordings and cases. Those left out have no label.
  Dataset dataset;
  Matching matching;
};

/// Keeps the first recordings of each group and the first part of each recording, so that their numbers and lengths are
/// spread alike in all labels. Empty if they already are, as far as chance goes.
std::optional<MatchedData> matchExposure(const Dataset& dataset, const Cases& cases, int seed);

/// Tests on the whole recordings whether one label has a pattern so much more widely than the others that no amount of
/// watching explains it. Watching r times as long makes a pattern of k actions at most r^k times as likely to be seen.
class PresenceTest {
 public:
  PresenceTest(const Dataset& dataset, const Cases& cases, int largestSize);

  struct Outcome {
    int label = 0;
    /// The information that it gives about the label once exposure is allowed for. Its p-value is at most e^-gain.
    double gain = 0;
  };

  /// `having` is, for each label, how many of its cases have the pattern.
  Outcome test(std::span<const int> having, int size) const;

 private:
  const Cases& cases_;
  /// Sizes × labels: the least share of the label's presence that the others would have from their own exposure.
  std::vector<std::vector<double>> discounts_;
  /// The share of the cases that are independent: a group counts once for each of its labels.
  double independence_;
};

}  // namespace tempolearn
