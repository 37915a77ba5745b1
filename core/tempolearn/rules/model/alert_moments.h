#pragma once

#include <span>
#include <string>
#include <vector>

#include "tempolearn/data/live_history.h"

namespace tempolearn::rules {

/// Stands for the end of an open interval in a data set, whose times must be finite.
inline constexpr double kUnended = 1e301;

/// A time at which something starts or ends. Of several changes at once, a start stands for them, and of those the
/// one whose action comes last.
struct Moment {
  double time = 0;
  const std::string* action = nullptr;
  bool isStart = false;

  /// Its changeKind() among a model's sorted actions.
  int kindAmong(const std::vector<std::string>& actions) const;
};

/// In order of time. They refer to the names in the data set and in the stray ends.
std::vector<Moment> momentsOf(const Dataset& dataset, int recording, std::span<const LiveInterval> strayEnds = {});

/// For each recording, the time until which it is known that nothing more happened. Recordings that share a clock, as
/// the cases of a log do, were watched until the last of them ended.
std::vector<double> watchedUntil(const Dataset& dataset);

}  // namespace tempolearn::rules
