#pragma once

#include <string>
#include <vector>

#include "tempolearn/sensing/zone.h"

namespace tempolearn {

/// Where people were, from any tracker: columns with a row for each sighting, in any order and any one unit of length.
struct PositionTable {
  std::vector<std::string> people;
  /// An index into `people`.
  std::vector<int> person;
  std::vector<double> time, x, y;
  TEMPOLEARN_FIELDS(people, person, time, x, y)
};

struct PathPoint {
  double time;
  FramePoint place;
};

/// One person's sightings, in order of time.
using Path = std::vector<PathPoint>;

/// A path for each of the table's people. Throws for a value that is not finite.
std::vector<Path> pathsOf(const PositionTable& positions);

}  // namespace tempolearn
