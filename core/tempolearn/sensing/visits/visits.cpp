#include "tempolearn/sensing/visits/visits.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/sensing/visits/zone_finder.h"

namespace tempolearn {
namespace {

/// A visit ends this far outside the zone, as a share of the root of its area.
constexpr double kLeavingMargin = 0.15;

}  // namespace

void checkZones(const std::vector<Zone>& zones) {
  checkNames(zones, "Zone");
  for (const Zone& zone : zones) {
    if (std::isfinite(zone.area()) && zone.area() > 0) continue;
    fail(ErrorCode::invalidOption, "Zone \"", zone.name,
         "\" encloses nothing. Give it three corners or more, in order around it, each with a finite x and y.");
  }
}

void Visitor::moveTo(const PathPoint& point, const std::vector<Zone>& zones, std::vector<VisitEvent>& events) {
  time_ = point.time;
  std::erase_if(openZones_, [&](int open) {
    const Zone& zone = zones[open];
    if (zone.contains(point.place) || zone.distanceToOutline(point.place) <= kLeavingMargin * std::sqrt(zone.area())) {
      return false;
    }
    events.push_back({VisitEventType::end, person_, open, time_});
    return true;
  });
  for (int zone = 0; zone < zones.size(); ++zone) {
    if (std::ranges::count(openZones_, zone) > 0 || !zones[zone].contains(point.place)) continue;
    openZones_.push_back(zone);
    events.push_back({VisitEventType::start, person_, zone, time_});
  }
}

void Visitor::leave(std::vector<VisitEvent>& events) {
  for (const int zone : openZones_) events.push_back({VisitEventType::end, person_, zone, time_});
  openZones_.clear();
  events.push_back({VisitEventType::finish, person_, -1, time_});
}

CoreVisits findVisits(const PositionTable& positions, const std::optional<std::vector<Zone>>& givenZones) {
  const std::vector<Path> paths = pathsOf(positions);
  const std::vector<Zone> zones = givenZones ? *givenZones : findZones(paths);
  checkZones(zones);
  IntervalTable table;
  for (const Zone& zone : zones) table.actions.push_back(zone.name);
  std::vector<int> openRow(zones.size());
  for (int person = 0; person < paths.size(); ++person) {
    std::vector<VisitEvent> events;
    Visitor visitor(person);
    for (const PathPoint& point : paths[person]) visitor.moveTo(point, zones, events);
    if (events.empty()) continue;
    visitor.leave(events);
    for (const VisitEvent& event : events) {
      if (event.type == VisitEventType::end) table.end[openRow[event.zone]] = event.time;
      if (event.type != VisitEventType::start) continue;
      openRow[event.zone] = table.intervalCount();
      table.recording.push_back(table.recordingCount());
      table.action.push_back(event.zone);
      table.start.push_back(event.time);
      table.end.push_back(event.time);
    }
    table.recordings.push_back(positions.people[person]);
  }
  return {zones, buildDataset(std::move(table))};
}

}  // namespace tempolearn
