#include "tempolearn/sensing/camera.h"

#include <algorithm>
#include <cmath>

#include "tempolearn/common/error.h"

namespace tempolearn {

Option frameRateOption(double& frameRate) {
  return {"frameRate", &frameRate, "Frames a second, for frames that come without a time.", Range::above(0)};
}

Camera::Camera(int width, int height, double frameRate) : width_(width), height_(height), frameRate_(frameRate) {
  constexpr int kLongestSide = 8192;
  if (std::min(width, height) < 1 || std::max(width, height) > kLongestSide) {
    fail(ErrorCode::invalidOption, "Frames of ", width, " by ", height,
         " pixels cannot be used: width and height must be from 1 to ", kLongestSide, ".");
  }
}

double Camera::accept(std::span<const std::uint8_t> pixels, std::optional<double> time) {
  const std::size_t area = width_ * height_;
  if (pixels.size() != area && pixels.size() != 3 * area && pixels.size() != 4 * area) {
    fail(ErrorCode::invalidData, "Frame ", frameCount_ + 1, " has ", pixels.size(), " bytes, but ", width_, " by ",
         height_, " pixels take ", area, " as grey, ", 3 * area, " as RGB or ", 4 * area, " as RGBA.");
  }
  const double now = time.value_or(frameCount_ / frameRate_);
  if (!std::isfinite(now) || now < time_) {
    fail(ErrorCode::invalidData, "Frame ", frameCount_ + 1, " has the time ", now,
         ". Times must be finite and never go back; to start again, make a new sensor or tracker.");
  }
  ++frameCount_;
  return time_ = now;
}

}  // namespace tempolearn
