#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "tempolearn/common/options.h"

namespace tempolearn {

inline constexpr double kUsualFrameRate = 25;

Option frameRateOption(double& frameRate);

/// Checks and dates the frames of one camera, for the motion sensor and the tracker.
class Camera {
 public:
  Camera(int width, int height, double frameRate);

  int width() const { return width_; }
  int height() const { return height_; }
  int frameCount() const { return frameCount_; }

  /// Returns the frame's time. Throws, and changes nothing, if its size is wrong or its time goes back.
  double accept(std::span<const std::uint8_t> pixels, std::optional<double> time);

 private:
  int width_;
  int height_;
  double frameRate_;
  int frameCount_ = 0;
  double time_ = -kInfinity;
};

}  // namespace tempolearn
