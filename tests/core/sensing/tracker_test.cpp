#include "tempolearn/sensing/tracking/tracker.h"

#include <gtest/gtest.h>

#include <array>
#include <functional>
#include <map>
#include <set>

#include "tempolearn/common/error.h"
#include "tests/core/sensing/film.h"

namespace tempolearn {
namespace {

/// What a tracker made of a film at 10 frames a second.
struct Watched {
  /// For each id, the centre's column in each frame.
  std::map<int, std::map<int, double>> columns;
  std::vector<TrackerState> states;
  std::vector<VisitEvent> events;
};

Watched watch(int frames, const std::function<ByteImage(int)>& draw, TrackerOptions options = {.frameRate = 10}) {
  Tracker tracker({kFilmWidth, kFilmHeight, {strip("west", 0, 0.3), strip("east", 0.7, 1)}}, options);
  Watched watched;
  for (int at = 0; at < frames; ++at) {
    const CoreTrackedFrame frame = tracker.push(draw(at).pixels, std::nullopt);
    watched.states.push_back(frame.state);
    watched.events.insert(watched.events.end(), frame.events.begin(), frame.events.end());
    for (const auto* boxes : {&frame.hindsight, &frame.people}) {
      for (const PersonBox& box : *boxes) {
        if (box.hidden) continue;
        EXPECT_TRUE(watched.columns[box.id].emplace(box.frame, box.left + box.width / 2).second) << box.frame;
      }
    }
  }
  return watched;
}

ByteImage withWalker(double x, int shift = 0) {
  ByteImage image = paving(shift);
  image.fill(figureAt(x), 20);
  return image;
}

TEST(Tracker, FollowsAWalkerFromTheirFirstStepAndReportsTheirVisits) {
  const Watched watched = watch(90, [](int at) { return withWalker(2 * at - 10); });
  ASSERT_EQ(watched.columns.size(), 1);
  for (int at = 9; at < 66; ++at) EXPECT_NEAR(watched.columns.at(1).at(at), 2 * at - 10, 2) << at;
  std::vector<std::pair<VisitEventType, int>> events;
  events.reserve(watched.events.size());
  for (const VisitEvent& event : watched.events) events.emplace_back(event.type, event.zone);
  using enum VisitEventType;
  ASSERT_EQ(events, (decltype(events){{start, 0}, {end, 0}, {start, 1}, {end, 1}, {finish, -1}}));
  EXPECT_NEAR(watched.events[2].time, (0.7 * kFilmWidth + 10) / 20, 0.15);
}

TEST(Tracker, KeepsApartTwoWhoPassThroughOneAnother) {
  for (const int coat : {20, 240}) {
    const Watched watched = watch(70, [&](int at) {
      ByteImage image = withWalker(2 * at - 10);
      image.fill(figureAt(144 - 2 * at, 33), coat);
      return image;
    });
    ASSERT_EQ(watched.columns.size(), 2) << coat;
    EXPECT_NEAR(watched.columns.at(1).at(60), 110, 2) << coat;
    EXPECT_NEAR(watched.columns.at(2).at(60), 24, 2) << coat;
  }
}

TEST(Tracker, FillsInTheWayBehindAPillar) {
  const Watched watched = watch(70, [](int at) {
    ByteImage image = withWalker(2 * at - 10);
    image.fill({65, 32, 20, 64}, 200);
    return image;
  });
  ASSERT_EQ(watched.columns.size(), 1);
  for (int at = 25; at < 55; ++at) EXPECT_NEAR(watched.columns.at(1).at(at), 2 * at - 10, 7) << at;
}

TEST(Tracker, KeepsSomeoneWhoStandsStillUntilTheyCountAsAThing) {
  const auto draw = [](int at) { return withWalker(std::min(2 * at - 10, 60)); };
  EXPECT_NEAR(watch(400, draw).columns.at(1).at(399), 60, 1.5);
  const Watched impatient = watch(400, draw, {.frameRate = 10, .longestStill = 5});
  ASSERT_EQ(impatient.columns.size(), 1);
  EXPECT_NEAR(impatient.columns.at(1).rbegin()->first, 35 + 50, 6);
}

TEST(Tracker, LeavesNoGhostOfSomeoneWhoWasInTheFirstFrame) {
  const Watched watched = watch(40, [](int at) { return withWalker(30 + 2 * at); });
  ASSERT_EQ(watched.columns.size(), 1);
  EXPECT_NEAR(watched.columns.at(1).at(39), 108, 2);
}

TEST(Tracker, TakesAMovingShadowForNobody) {
  const Watched watched = watch(70, [](int at) {
    ByteImage image = paving();
    darken(image, {2.0 * at - 10, 32, 20, 30}, 0.55);
    return image;
  });
  EXPECT_TRUE(watched.columns.empty());
}

/// A number in white digits of seven strokes, as a camera burns it in.
void stamp(ByteImage& image, int number, double height) {
  constexpr std::array kLit = {0x77, 0x24, 0x5D, 0x6D, 0x2E, 0x6B, 0x7B, 0x25, 0x7F, 0x6F};
  const double width = height / 2;
  for (int place = 0; place < 3; ++place, number /= 10) {
    const double left = 10 + (2 - place) * (width + 6), right = left + width, top = 4;
    const std::array<Box, 7> strokes = {{{left + width / 2, top, width, 4},
                                         {left, top + height / 4, 4, height / 2},
                                         {right, top + height / 4, 4, height / 2},
                                         {left + width / 2, top + height / 2, width, 4},
                                         {left, top + 3 * height / 4, 4, height / 2},
                                         {right, top + 3 * height / 4, 4, height / 2},
                                         {left + width / 2, top + height, width, 4}}};
    for (int at = 0; at < strokes.size(); ++at) {
      if ((kLit[number % 10] >> at & 1) != 0) image.fill(strokes[at], 255);
    }
  }
}

TEST(Tracker, TakesABurntInClockForNobody) {
  for (const int framesPerTick : {1, 3, 10}) {
    for (const int first : {0, 57, 194}) {
      for (const double height : {14, 22}) {
        const Watched watched = watch(200, [&](int at) {
          ByteImage image = paving();
          stamp(image, first + at / framesPerTick, height);
          return image;
        });
        EXPECT_TRUE(watched.columns.empty()) << framesPerTick << ' ' << first << ' ' << height;
      }
    }
  }
}

void lightSign(ByteImage& image, Random& random) {
  for (int lamp = 0; lamp < 14; ++lamp) {
    if (random.chance(0.5)) image.fill({12.0 + 8 * lamp, 32, 8, 12}, 255);
  }
}

TEST(Tracker, TakesAFlickeringSignForNobodyFromItsFirstFrames) {
  Random random(1);
  const auto sign = [&](int /*at*/) {
    ByteImage image = paving();
    lightSign(image, random);
    return image;
  };
  for (const double frameRate : {2, 10}) {
    for (int trial = 0; trial < 15; ++trial) {
      EXPECT_TRUE(watch(30, sign, {.frameRate = frameRate}).columns.empty()) << frameRate << ' ' << trial;
    }
  }
}

TEST(Tracker, TakesAFlickeringSignForNobodyAndSeesThereOnceItIsOff) {
  Random random(1);
  const Watched watched = watch(370, [&](int at) {
    ByteImage image = withWalker(2 * (at - 300) - 10);
    if (at < 200) lightSign(image, random);
    return image;
  });
  ASSERT_EQ(watched.columns.size(), 1);
  EXPECT_GE(watched.columns.at(1).begin()->first, 300);
  EXPECT_NEAR(watched.columns.at(1).at(340), 70, 2);
}

TEST(Tracker, DoesNotTakeABusyPathForFlicker) {
  for (const int step : {2, 5}) {
    const auto queue = [&](int at) {
      ByteImage image = paving();
      for (int walker = 0; walker < 15; ++walker) image.fill(figureAt(step * at - 10 - 60 * walker), 20);
      return image;
    };
    for (const double frameRate : {2, 60}) {
      const Watched watched = watch(1020 / step, queue, {.frameRate = frameRate});
      ASSERT_EQ(watched.columns.size(), 15) << step << ' ' << frameRate;
      EXPECT_NEAR(watched.columns.at(15).at(920 / step), 70, 2) << step << ' ' << frameRate;
    }
  }
}

TEST(Tracker, SaysThatTheLightChangedAndKeepsTheWalker) {
  const Watched watched = watch(70, [](int at) {
    ByteImage image = withWalker(2 * at - 10);
    if (at >= 30) darken(image, image.bounds(), 0.5);
    return image;
  });
  EXPECT_EQ(watched.states[29], TrackerState::tracking);
  EXPECT_EQ(watched.states[30], TrackerState::lightChanged);
  EXPECT_EQ(watched.states[35], TrackerState::tracking);
  ASSERT_EQ(watched.columns.size(), 1);
  EXPECT_NEAR(watched.columns.at(1).at(60), 110, 2);
}

TEST(Tracker, SaysThatTheCameraMovedAndRecovers) {
  const Watched watched = watch(120, [](int at) { return withWalker(2 * at - 110, 4 * std::clamp(at - 19, 0, 10)); });
  for (int at = 20; at < 30; ++at) EXPECT_EQ(watched.states[at], TrackerState::cameraMoved) << at;
  EXPECT_EQ(watched.states[42], TrackerState::tracking);
  ASSERT_EQ(watched.columns.size(), 1);
  EXPECT_NEAR(watched.columns.at(1).at(100), 90, 2);
}

TEST(Tracker, FindsNobodyInNoiseOfAnySize) {
  Random random(1);
  for (const auto& [width, height] : {std::pair(1, 1), {1, 70}, {65, 2}, {64, 9}, {129, 50}}) {
    Tracker tracker({width, height}, {});
    std::vector<std::uint8_t> pixels(width * height);
    for (int at = 0; at < 30; ++at) {
      for (std::uint8_t& pixel : pixels) pixel = at % 10 == 9 ? 0 : random.below(256);
      EXPECT_TRUE(tracker.push(pixels, (at - at % 2) * 0.05).people.empty());
    }
    EXPECT_EQ(tracker.mask().size(), pixels.size());
  }
}

TEST(Tracker, RefusesZonesInPixels) {
  EXPECT_THROW(Tracker({kFilmWidth, kFilmHeight, {strip("door", 10, 40)}}, {}), Error);
}

TEST(Blobs, MatchAFloodFill) {
  Random random(2);
  for (const int width : {1, 63, 64, 65, 140}) {
    const int height = 12;
    PixelMask mask(width, height);
    std::set<std::pair<int, int>> left;
    for (int at = 0; at < width * height; ++at) {
      if (!random.chance(0.4)) continue;
      mask.set(at % width, at % width + 1, at / width, true);
      left.emplace(at / width, at % width);
    }
    std::vector<int> expected, found;
    while (!left.empty()) {
      std::vector<std::pair<int, int>> blob = {left.extract(left.begin()).value()};
      for (int at = 0; at < blob.size(); ++at) {
        for (int near = 0; near < 9; ++near) {
          const std::pair pixel(blob[at].first + near / 3 - 1, blob[at].second + near % 3 - 1);
          if (left.erase(pixel) > 0) blob.push_back(pixel);
        }
      }
      expected.push_back(static_cast<int>(blob.size()));
    }
    for (const tracking::Blob& blob : tracking::findBlobs(mask)) found.push_back(blob.area);
    EXPECT_EQ(found, expected) << width;
  }
}

TEST(SceneScale, LearnsPerspectiveDespitePairsAndHalves) {
  tracking::SceneScale scale;
  for (int at = 0; at < 100; ++at) {
    const double height = (30 + 0.2 * at) * (at % 10 == 3 ? 0.6 : 1);
    scale.addBody(at % 5, 0, {50, 1.0 * at, height * (at % 10 == 7 ? 0.8 : 0.4), height}, true);
  }
  EXPECT_NEAR(scale.usualBody({0, 150})->height, 60, 0.5);
  EXPECT_NEAR(scale.usualBody({0, 150})->width, 24, 0.5);
  EXPECT_TRUE(scale.isSpeck({0, 0, 4, 10}));
  scale.advanceTo(60);
  EXPECT_FALSE(scale.isSpeck({0, 0, 4, 10}));
}

}  // namespace
}  // namespace tempolearn
