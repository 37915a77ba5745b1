#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tempolearn/data/dataset.h"

namespace tempolearn {

/// Fills a table row by row, from names. It searches its lists, so it suits the few names that simulators have.
class TableBuilder {
 public:
  /// Times are rounded to whole ticks, as a real clock would give them.
  explicit TableBuilder(double ticksPerSecond = 1) : ticksPerSecond_(ticksPerSecond) {}

  /// Later rows belong to this recording. Without it, they make up one that has no name.
  void beginRecording(std::string name, std::string_view label, std::string_view group);
  void add(std::string_view action, double start, double end);
  /// Gives the latest row a category.
  void describe(std::string_view attribute, std::string_view category);
  IntervalTable finish();

 private:
  IntervalTable table_;
  double ticksPerSecond_;
};

}  // namespace tempolearn
