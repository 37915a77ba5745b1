#include "tempolearn/sensing/visits/paths.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/data/sorting.h"

namespace tempolearn {

std::vector<Path> pathsOf(const PositionTable& positions) {
  const auto& [people, person, time, x, y] = positions;
  if (time.size() != person.size() || x.size() != person.size() || y.size() != person.size()) {
    fail(ErrorCode::invalidData, "The columns of the positions differ in length.");
  }
  std::vector<Path> paths(people.size());
  for (int row = 0; row < person.size(); ++row) {
    if (person[row] < 0 || person[row] >= people.size() || !std::isfinite(time[row] + x[row] + y[row])) {
      fail(ErrorCode::invalidData, "Position ", row + 1, " needs an id, and a finite time, x and y.");
    }
    paths[person[row]].push_back({time[row], {x[row], y[row]}});
  }
  for (Path& path : paths) sortBy(path, &PathPoint::time);
  return paths;
}

}  // namespace tempolearn
