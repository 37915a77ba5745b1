// An outcome is a list of numbers: the output attributes of one interval after another.
#pragma once

#include <cmath>
#include <span>
#include <vector>

#include "tempolearn/rules/model/interner.h"
#include "tempolearn/rules/model/stream.h"

namespace tempolearn::rules {

/// Marks the values of an outcome that a rule's copies fill in.
inline constexpr double kCopied = kInfinity;

/// The end of a recording is an outcome of one interval that has no action.
inline bool isEnd(Interner::Key outcome) {
  return !outcome.empty() && std::isnan(outcome[0]);
}

/// The action of an outcome that is one interval, or kNone. `width` is the number of output attributes.
inline int loneActionOf(Interner::Key outcome, int width) {
  return outcome.size() == width && std::isfinite(outcome[0]) ? static_cast<int>(outcome[0]) : kNone;
}

/// A model's outcomes, followed by those that a stream or a copy adds.
class Outcomes {
 public:
  /// Keeps a reference to the model's.
  explicit Outcomes(const Interner& known) : known_(known) {}

  int intern(Interner::Key outcome);
  Interner::Key key(int id) const { return id < known_.size() ? known_.key(id) : added_.key(id - known_.size()); }
  int size() const { return known_.size() + added_.size(); }
  std::vector<std::vector<double>> listFrom(int first) const;

  /// The outcome with kCopied for the values that the copies give, if they give them all rightly; else the outcome.
  /// `bound` has the interval of each variable.
  int generalise(int outcome, const Stream& stream, std::span<const RuleCopy> copies, std::span<const int> bound);
  /// The reverse; kNone where a value to copy is missing.
  int fillIn(int outcome, const Stream& stream, std::span<const RuleCopy> copies, std::span<const int> bound);
  /// Each of the outcome's intervals as an outcome of its own. `width` is the number of output attributes.
  std::vector<int> partsOf(int outcome, int width);

 private:
  const Interner& known_;
  Interner added_;
  std::vector<double> draft_;
};

}  // namespace tempolearn::rules
