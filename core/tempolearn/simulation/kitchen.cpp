#include "tempolearn/simulation/kitchen.h"

#include <algorithm>
#include <array>

#include "tempolearn/common/error.h"
#include "tempolearn/common/random.h"
#include "tempolearn/data/action_errors.h"
#include "tempolearn/simulation/table_builder.h"

namespace tempolearn {
namespace kitchen {
namespace {

enum Track : std::uint8_t { body, left, right };

constexpr std::array kVerbs = {"unlock", "stir", "lock", "close",  "reach",   "open", "sip",
                               "clean",  "bite", "cut",  "spread", "release", "move"};

/// Times are seconds from the start of the episode, at an average pace.
struct Step {
  const char* verb = nullptr;
  Track hand = right;
  float start = 0;
  float end = 0;
};

/// A few steps of the hands, in one posture.
struct Episode {
  const char* posture;
  std::array<Step, 3> steps;
};

constexpr std::array<Episode, 14> kEpisodes = {{
    // Taking a thing out, and putting it away.
    {"stand", {{{"open", left, 0, 2}, {"move", right, 3, 7}, {"close", left, 4, 6}}}},
    {"stand", {{{"move", right, 0, 4}, {"open", left, 1, 3}, {"close", left, 5, 7}}}},
    // At the door, on the way in and on the way out.
    {"stand", {{{"unlock", right, 0, 2}, {"reach", left, 3, 5}, {"lock", right, 5.5, 7}}}},
    {"stand", {{{"reach", left, 0, 2}, {"unlock", right, 1, 3}, {"lock", right, 5.5, 7}}}},
    // Preparing: the stirring overlaps both its neighbours, neither, only the first, or only the second.
    {"stand", {{{"cut", left, 0, 3}, {"stir", right, 2, 6}, {"spread", left, 5, 8}}}},
    {"stand", {{{"cut", left, 0, 2}, {"stir", right, 3, 5}, {"spread", left, 6, 8}}}},
    {"stand", {{{"cut", left, 0, 3}, {"stir", right, 2, 5}, {"spread", left, 6, 8}}}},
    {"stand", {{{"cut", left, 0, 2}, {"stir", right, 3, 6}, {"spread", left, 5, 8}}}},
    // At the table: drinking first, or eating first.
    {"sit", {{{"sip", right, 0, 3}, {"bite", left, 4, 7}}}},
    {"sit", {{{"bite", left, 0, 3}, {"sip", right, 4, 7}}}},
    // Wiping up, and three ways to rest.
    {"stand", {{{"clean", right, 0, 5}, {"release", left, 4, 6}}}},
    {"lie", {{{"move", left, 3, 5}, {"release", right, 7, 9}}}},
    {"sit", {{{"reach", right, 1, 3}, {"release", right, 7, 9}}}},
    {"stand", {{{"reach", left, 0, 2}, {"sip", left, 3, 6}}}},
}};

struct Activity {
  const char* name;
  /// How often it takes each episode.
  std::array<double, kEpisodes.size()> weights;
};

constexpr std::array<Activity, 5> kActivities = {{
    {"relaxing", {0, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 5, 5, 3}},
    {"early morning", {9, 1, 4, 1, 0, 0, 0, 0, 0, 0, 3, 0, 0, 1}},
    {"coffee time", {1, 0, 0, 0, 7, 7, 0, 0, 4, 1, 0, 0, 0, 0}},
    {"sandwich time", {1, 0, 0, 0, 0, 0, 7, 7, 1, 4, 0, 0, 0, 0}},
    {"cleanup", {1, 9, 1, 4, 0, 0, 0, 0, 0, 0, 3, 0, 0, 1}},
}};
constexpr std::array kRun = {0, 1, 2, 0, 3, 4};

/// How often an episode has nothing to do with the activity, and how often a hand fidgets on the way to it.
constexpr double kStrayShare = 0.12;
constexpr double kFidgetShare = 0.2;
/// The standard deviation of each start and end, in seconds.
constexpr double kJitter = 0.25;

struct Person {
  double pace;
  /// How often the hands swap parts.
  double mirroring;
};

/// One recording, acted out.
class Performance {
 public:
  Performance(TableBuilder& table, const Person& person, Random& random)
      : table_(table), person_(person), random_(random) {}

  void act(const Activity& activity) {
    for (int remaining = random_.between(5, 8); remaining > 0; --remaining) {
      const bool strays = random_.chance(kStrayShare);
      const Episode& episode = strays ? random_.pick(kEpisodes) : kEpisodes[random_.weighted(activity.weights)];
      walk();
      perform(episode);
    }
  }

 private:
  void walk() {
    const double start = free_[body];
    const double length = random_.uniform(2, 5) * person_.pace;
    add(body, "walk", start, start + length);
    if (!random_.chance(kFidgetShare)) return;
    const Track hand = random_.chance(0.5) ? left : right;
    add(hand, random_.pick(kVerbs), start + 0.2 * length, start + 0.8 * length);
  }

  void perform(const Episode& episode) {
    const double pace = person_.pace * random_.uniform(0.85, 1.15);
    const bool isMirrored = random_.chance(person_.mirroring);
    const double origin = free_[body] + 1;
    for (const Step& step : episode.steps) {
      if (step.verb == nullptr) break;
      const double start = origin + pace * (step.start + kJitter * random_.normal());
      const double end = origin + pace * (step.end + kJitter * random_.normal());
      add(isMirrored ? static_cast<Track>(left + right - step.hand) : step.hand, step.verb, start, end);
    }
    add(body, episode.posture, free_[body], std::max(free_[left], free_[right]) + random_.uniform(0.3, 1.5));
  }

  /// A track does one thing at a time.
  void add(Track track, const char* verb, double start, double end) {
    start = std::max(start, free_[track]);
    free_[track] = end = std::max(end, start + 0.3);
    constexpr std::array kPrefixes = {"", "left ", "right "};
    table_.add(joinText(kPrefixes[track], verb), start, end);
  }

  TableBuilder& table_;
  Person person_;
  Random& random_;
  /// When each track can next begin something.
  std::array<double, 3> free_ = {};
};

}  // namespace
}  // namespace kitchen

Dataset simulateKitchen(const KitchenOptions& options) {
  using namespace kitchen;
  validate(options);
  Random random(options.seed);
  TableBuilder table(10);
  for (int number = 1; number <= options.people; ++number) {
    const Person person = {random.uniform(0.8, 1.25), random.uniform(0.05, 0.2)};
    const std::string name = joinText("P", number);
    for (int run = 1; run <= options.runs; ++run) {
      for (int part = 0; part < kRun.size(); ++part) {
        const Activity& activity = kActivities[kRun[part]];
        table.beginRecording(joinText(name, "-run", run, "-", part + 1), activity.name, name);
        Performance(table, person, random).act(activity);
      }
    }
  }
  const double share = options.noise / 3;
  return withActionErrors(buildDataset(table.finish()), {share, share, share}, options.seed);
}

}  // namespace tempolearn
