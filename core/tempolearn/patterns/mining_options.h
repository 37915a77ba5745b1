#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tempolearn/common/options.h"
#include "tempolearn/patterns/view.h"

namespace tempolearn {

/// What a pattern's support depends on, besides the data.
struct WindowOptions {
  std::optional<double> window;
  double windowFactor = 2;
  double tolerance = 0;

  OptionTable table();

  FeatureView view() const {
    return window ? FeatureView{*window, WindowUnit::time} : FeatureView{windowFactor, WindowUnit::meanLength};
  }
};

struct MiningOptions : WindowOptions {
  int maxSize = 3;
  std::optional<double> minSupport;
  std::optional<int> minRecordings;
  int maxPatterns = 100000;
  std::vector<std::string> withActions, withoutActions;
  bool repeats = true;
  bool closed = false;
  int maxMemory = 512;
  /// An unset minSupport starts from 0. In tests of significance, a brief event may be the finding.
  bool keepsRare = false;

  OptionTable table();
};

/// The thresholds that a result is exact for.
struct Thresholds {
  double minSupport = 0.01;
  int minRecordings = 1;
  /// Whether the pattern budget raised either.
  bool raised = false;
  TEMPOLEARN_FIELDS(minSupport, minRecordings, raised)

  /// A support that is minSupport but for rounding reaches it.
  bool isReachedBy(double support) const { return support >= minSupport * (1 - 1e-12); }
  bool operator==(const Thresholds&) const = default;
};

}  // namespace tempolearn
