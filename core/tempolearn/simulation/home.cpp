#include "tempolearn/simulation/home.h"

#include <algorithm>
#include <array>

#include "tempolearn/common/random.h"
#include "tempolearn/simulation/table_builder.h"

namespace tempolearn {
namespace home {
namespace {

constexpr double kMinute = 60;
constexpr double kHour = 60 * kMinute;
/// Midnight at the start of 1 January 2024.
constexpr double kFirstMidnight = 1704067200;

/// When in an activity a sensor fires.
enum Moment : std::uint8_t { first, last, sometime, throughout };

struct Cue {
  const char* sensor = nullptr;
  Moment moment = first;
  float chance = 0;
};

struct Routine {
  const char* name;
  float fewestMinutes;
  float mostMinutes;
  std::array<Cue, 5> cues;
};

constexpr Routine kSleep = {
    "sleep", 400, 500, {{{"bedroom door", first, 0.9}, {"bedroom door", last, 0.95}, {"bedside lamp", first, 0.6}}}};
constexpr Routine kToilet = {
    "toilet", 2, 6, {{{"bathroom door", first, 0.8}, {"flush", last, 0.95}, {"bathroom door", last, 0.7}}}};
constexpr Routine kShower = {
    "shower", 8, 18, {{{"bathroom door", first, 0.9}, {"fan", throughout, 0.7}, {"bathroom door", last, 0.9}}}};
constexpr Routine kBreakfast = {
    "breakfast",
    8,
    20,
    {{{"fridge", first, 0.9}, {"cupboard", sometime, 0.9}, {"kettle", sometime, 0.8}, {"fridge", last, 0.6}}}};
constexpr Routine kAway = {"away", 240, 540, {{{"front door", first, 1}, {"front door", last, 1}}}};
constexpr Routine kDinner = {"dinner",
                             25,
                             50,
                             {{{"fridge", first, 0.9},
                               {"stove", throughout, 0.6},
                               {"cupboard", sometime, 0.9},
                               {"fridge", sometime, 0.8},
                               {"cupboard", last, 0.7}}}};
constexpr Routine kDrink = {
    "drink", 2, 5, {{{"cupboard", first, 0.8}, {"kettle", sometime, 0.6}, {"fridge", last, 0.6}}}};

struct Appointment {
  const Routine* routine;
  /// It starts within an hour or so of this, or when the one before is over.
  float hour;
  float chance;
};

constexpr std::array<Appointment, 10> kDay = {{{&kToilet, 0, 0.9},
                                               {&kShower, 0, 0.8},
                                               {&kBreakfast, 0, 0.9},
                                               {&kAway, 8, 0.8},
                                               {&kDrink, 15, 0.6},
                                               {&kToilet, 16, 0.8},
                                               {&kDinner, 18, 0.85},
                                               {&kDrink, 20, 0.7},
                                               {&kToilet, 21.5, 0.9},
                                               {&kSleep, 22.5, 1}}};
/// What may be touched between activities.
constexpr std::array kStraySensors = {"bedroom door", "bathroom door", "fridge", "cupboard"};

class Household {
 public:
  explicit Household(const HomeOptions& options)
      : noise_(options.noise), random_(options.seed), faults_(options.seed, 1) {}

  void live(double midnight) {
    for (const Appointment& appointment : kDay) {
      if (!random_.chance(appointment.chance)) continue;
      const double planned = midnight + (appointment.hour + random_.uniform()) * kHour;
      const double start = std::max(planned, free_ + random_.uniform(2, 15) * kMinute);
      for (int count = random_.below(3); count > 0; --count) {
        const char* sensor = random_.pick(kStraySensors);
        touch(sensor, random_.uniform(free_, start - kMinute / 2));
      }
      perform(*appointment.routine, start);
    }
  }

  HomeSimulation finish() {
    HomeSimulation result = {buildDataset(sensors_.finish()), buildDataset(activities_.finish())};
    result.sensors.dates = result.activities.dates = true;
    return result;
  }

 private:
  void perform(const Routine& routine, double start) {
    free_ = start + random_.uniform(routine.fewestMinutes, routine.mostMinutes) * kMinute;
    activities_.add(routine.name, start, free_);
    for (const Cue& cue : routine.cues) {
      if (!random_.chance(cue.chance)) continue;
      const double early = start + random_.uniform(0, 30);
      const double late = free_ - random_.uniform(10, 40);
      if (cue.moment == throughout) {
        report(cue.sensor, early, late);
      } else {
        touch(cue.sensor, cue.moment == sometime ? random_.uniform(early, late) : cue.moment == first ? early : late);
      }
    }
  }

  void touch(const char* sensor, double time) { report(sensor, time, time + random_.uniform(1, 10)); }

  void report(const char* sensor, double start, double end) {
    if (!faults_.chance(noise_)) sensors_.add(sensor, start, end);
  }

  double noise_;
  Random random_;
  Random faults_;
  TableBuilder sensors_;
  TableBuilder activities_;
  /// When the latest activity ended.
  double free_ = kFirstMidnight + 7 * kHour;
};

}  // namespace
}  // namespace home

HomeSimulation simulateHome(const HomeOptions& options) {
  validate(options);
  home::Household household(options);
  for (int day = 0; day < options.days; ++day) household.live(home::kFirstMidnight + 24 * home::kHour * day);
  return household.finish();
}

}  // namespace tempolearn
