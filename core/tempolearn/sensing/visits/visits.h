// From positions to intervals: a visit to a zone is an interval, and a person is a recording.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tempolearn/data/dataset.h"
#include "tempolearn/sensing/visits/paths.h"

namespace tempolearn {

/// A visit starts or ends, or the person has left for good. The words are those of a live model's methods.
TEMPOLEARN_ENUM(VisitEventType, start, end, finish)

struct VisitEvent {
  VisitEventType type = VisitEventType::start;
  /// The person's id or index.
  int person = 0;
  /// An index into the zones; -1 for `finish`.
  int zone = -1;
  double time = 0;
  TEMPOLEARN_FIELDS(type, person, zone, time)
};

/// Throws unless each zone has a name of its own, and finite corners that enclose something.
void checkZones(const std::vector<Zone>& zones);

/// One person's visits. A visit starts inside a zone and ends a little outside it, so that someone who stands on the
/// outline makes one visit and not many.
class Visitor {
 public:
  explicit Visitor(int person) : person_(person) {}

  int person() const { return person_; }
  /// Adds the events of a move. The zones must be the same each time.
  void moveTo(const PathPoint& point, const std::vector<Zone>& zones, std::vector<VisitEvent>& events);
  /// Ends all visits at the time of the latest move.
  void leave(std::vector<VisitEvent>& events);

 private:
  int person_;
  double time_ = 0;
  std::vector<int> openZones_;
};

struct CoreVisits {
  std::vector<Zone> zones;
  /// A recording for each person who visited a zone, and an action for each zone.
  Dataset visits;
  TEMPOLEARN_FIELDS(zones, visits)
};

/// Without zones, it uses those of `findZones`.
CoreVisits findVisits(const PositionTable& positions, const std::optional<std::vector<Zone>>& zones);

}  // namespace tempolearn
