// Weighted rules for when it comes: a median regression of ln(1 + wait), whose inputs are the rules.
#pragma once

#include <vector>

#include "tempolearn/rules/model/wait.h"
#include "tempolearn/rules/training/search/weighted_draft.h"

namespace tempolearn::rules {

class WaitDraft final : public WeightedDraft {
 public:
  /// `waits` has one for each of the features' points. Only those of `points` count, and some must not be held out.
  WaitDraft(Features& features, std::vector<double> waits, const Bits& points, BitSpan heldOut);

  /// The rule that helps most comes first.
  WaitModel model();

 private:
  double savingAt(BitSpan fires, double description) override;
  void fit(DraftRule& rule) override;
  void shift(BitSpan fires, std::span<const float> weights, float times) override;
  double helpOf(const DraftRule& rule) override;
  double lossAt(BitSpan points) const override;
  /// The search is lenient, as many weak rules can predict well together. Unless the held-out points show that they do,
  /// only evident rules stay, now and later.
  Job<> vet(BitSpan heldOut) override;

  /// Whether the errors at these points lean one way by more than a search would find in noise.
  bool isEvident(BitSpan fires, double description) const;
  float moveOthers(const DraftRule& rule);
  void setError(int point, float error);
  void addSpreads(WaitModel& model) const;

  std::vector<double> waits_;
  /// ln(1 + wait) less the score, and that in steps of a histogram.
  std::vector<float> errors_, buffer_;
  std::vector<std::uint8_t> errorBins_;
  /// The size of error that costs one nat, as under a Laplace distribution.
  double scale_ = 1;
  /// Of the errors without any rule.
  double variance_ = 0;
  bool needsEvidence_ = false;
};

}  // namespace tempolearn::rules
