#include "tempolearn/sensing/motion.h"

#include <gtest/gtest.h>

#include "tempolearn/common/error.h"
#include "tests/core/sensing/film.h"

namespace tempolearn {
namespace {

/// A figure walks in the left half from 1 to 3 s, and stands there before and after.
Dataset motionAt(MotionOptions options, double frameRate) {
  options.frameRate = frameRate;
  MotionSensor sensor({kFilmWidth, kFilmHeight, {strip("left", 0, 0.5), strip("right", 0.5, 1)}}, options);
  for (int at = 0; at < 5 * frameRate; ++at) {
    ByteImage image = paving();
    image.fill(figureAt(8 + 25 * std::clamp(at / frameRate - 1, 0.0, 2.0)), 20);
    sensor.push(image.pixels, std::nullopt);
  }
  return sensor.intervals();
}

TEST(MotionSensor, GivesTheSameIntervalAtAnyFrameRate) {
  for (const double frameRate : {10.0, 25.0, 60.0}) {
    const Dataset motion = motionAt({}, frameRate);
    ASSERT_EQ(motion.intervalCount(), 1) << frameRate;
    EXPECT_EQ(motion.actions[motion.action[0]], "left");
    EXPECT_NEAR(motion.start[0], 1.1, 0.15) << frameRate;
    EXPECT_NEAR(motion.end[0], 3.1, 0.15) << frameRate;
  }
}

TEST(MotionSensor, GivesAnInstantAtTheOnsetAsInThePaper) {
  const Dataset motion = motionAt(MotionOptions::paper(), 6);
  ASSERT_EQ(motion.intervalCount(), 1);
  EXPECT_DOUBLE_EQ(motion.start[0], 7.0 / 6);
  EXPECT_EQ(motion.end[0], motion.start[0]);
}

TEST(MotionSensor, RefusesABadFrameAndCarriesOn) {
  MotionSensor sensor({kFilmWidth, kFilmHeight, {strip("all", 0, 1)}}, {});
  sensor.push(paving().pixels, 5);
  EXPECT_THROW(sensor.push(paving().pixels, 4), Error);
  EXPECT_THROW(sensor.push({1, 2, 3}, 6), Error);
  EXPECT_EQ(sensor.push(paving().pixels, 5.5)[0].moved, 0);
}

}  // namespace
}  // namespace tempolearn
