#include "tempolearn/sensing/tracking/background.h"

#include <array>
#include <cmath>

#include "tempolearn/sensing/tracking/quantile.h"

namespace tempolearn::tracking {
namespace {

/// A difference counts from this many median errors of the frame (4 standard deviations of normal noise),
constexpr double kMedianErrors = 6;
/// from this many mean errors of its own pixel,
constexpr double kPixelErrors = 4;
/// and from this share of the scene's brightness, below which compression leaves its marks.
constexpr double kLeastContrast = 0.12;
/// A pixel that lost less than this share of its light is in a shadow.
constexpr double kShadowDepth = 0.25;
/// A shadow in sunshine keeps at least this share.
constexpr double kDeepestShade = 0.45;
/// Seconds in which the background follows a slow change, and takes in something that nobody tracks.
constexpr double kFollowSeconds = 4;
constexpr double kAbsorbSeconds = 8;
/// A ghost's outline is at most this sharp in the frame, as a share of its sharpness in the background.
constexpr double kGhostSharpness = 0.5;
/// In a shadow, the texture is the background's but for an error of this share of its energy.
constexpr double kShadowError = 0.6;
/// A change of brightness by this share, from one frame to the next, is a switch.
constexpr double kLightSwitch = 0.12;
/// The noise is believed to grow by at most this factor in a frame.
constexpr double kNoiseGrowth = 1.05;
/// The light is fitted to about this many pixels.
constexpr int kLightSamples = 1000;

}  // namespace

Background::Background(int width, int height)
    : mean_(width, height), deviation_(width, height), foreground_(width, height), flicker_(width, height) {}

void Background::reset(const ByteImage& frame) {
  std::ranges::copy(frame.pixels, mean_.pixels.begin());
  // Until a pixel's own errors are known, allow for a camera that shakes by a pixel.
  for (int y = 0; y < frame.height; ++y) {
    for (int x = 0; x < frame.width; ++x) deviation_.at(x, y) = static_cast<float>(edgeAt(x, y) / kPixelErrors);
  }
  std::ranges::fill(foreground_.pixels, 0);
  flicker_ = {frame.width, frame.height};
  gain_ = 1;
  offset_ = 0;
  framesLearnt_ = 0;
  fitLight(frame, foreground_);
}

double Background::edgeAt(int x, int y) const {
  return std::abs(mean_.at(std::min(x + 1, mean_.width - 1), y) - mean_.at(std::max(x - 1, 0), y)) +
         std::abs(mean_.at(x, std::min(y + 1, mean_.height - 1)) - mean_.at(x, std::max(y - 1, 0)));
}

// Least trimmed squares: a line through (background, frame), fitted again and again to the pixels that lie near it.
double Background::fitLight(const ByteImage& frame, const ByteImage& occupied) {
  const int step = 1 + static_cast<int>(std::sqrt(frame.pixels.size() / kLightSamples));
  std::vector<double> before, now, errors;
  double total = 0, count = 0;
  for (int y = (step - 1) / 2; y < frame.height; y += step) {
    for (int x = y % step; x < frame.width; x += step) {
      total += mean_.at(x, y);
      ++count;
      if (occupied.at(x, y) != 0) continue;
      before.push_back(mean_.at(x, y));
      now.push_back(frame.at(x, y));
      errors.push_back(now.back() - gain_ * before.back() - offset_);
    }
  }
  if (errors.empty()) return 0;
  offset_ += lowerQuantile(errors, 0.5);
  double medianError = 0;
  for (int round = 0; round < 4; ++round) {
    for (int at = 0; at < errors.size(); ++at) errors[at] = std::abs(now[at] - gain_ * before[at] - offset_);
    medianError = lowerQuantile(errors, 0.5);
    double n = 0, sumX = 0, sumY = 0, sumXX = 0, sumXY = 0;
    for (int at = 0; at < errors.size(); ++at) {
      if (errors[at] > 3 * medianError + 1) continue;
      ++n;
      sumX += before[at];
      sumY += now[at];
      sumXX += before[at] * before[at];
      sumXY += before[at] * now[at];
    }
    // A plain scene cannot tell gain from offset, so the slope is drawn towards a pure gain.
    const double pull = 10 * n * (1 + medianError * medianError);
    const double slope = (sumXY - sumX * sumY / n + pull * (sumY + n) / (sumX + n)) / (sumXX - sumX * sumX / n + pull);
    gain_ = std::clamp(slope, 0.05, 20.0);
    offset_ = (sumY - gain_ * sumX) / n;
  }
  brightness_ = std::max(1.0, gain_ * total / count + offset_);
  return medianError;
}

SceneChange Background::subtract(const ByteImage& frame, const ByteImage& occupied) {
  const double brightnessBefore = brightness_;
  const double noise = kMedianErrors * fitLight(frame, occupied);
  // Noise grows slowly, if at all. Errors that leap are a change in the scene, which must not pass for noise.
  const double mostNoise =
      threshold_ == 0 ? noise : kNoiseGrowth * threshold_ * std::max(1.0, brightness_ / brightnessBefore);
  threshold_ = std::max({3.0, std::min(noise, mostNoise), kLeastContrast * brightness_});

  const auto gain = static_cast<float>(gain_);
  const auto offset = static_cast<float>(offset_);
  const auto threshold = static_cast<float>(threshold_);
  const float pixelErrors = kPixelErrors, shadowDepth = kShadowDepth;
  const float* mean = mean_.pixels.data();
  const float* deviation = deviation_.pixels.data();
  const std::uint8_t* __restrict grey = frame.pixels.data();
  std::uint8_t* __restrict foreground = foreground_.pixels.data();
  for (std::size_t at = 0, count = frame.pixels.size(); at < count; ++at) {
    const float expected = std::min(gain * mean[at] + offset, 255.0F);
    const float error = static_cast<float>(grey[at]) - std::max(expected, 0.0F);
    const float least = std::max(threshold, pixelErrors * deviation[at]);
    foreground[at] =
        static_cast<int>(error > least) | static_cast<int>(-error > std::max(least, shadowDepth * expected));
  }
  const bool isWidespread = noise > 3 * threshold_ || isChangeWidespread(occupied) || hasShifted(frame, occupied);
  flicker_.suppress(foreground_, occupied);
  return {std::abs(brightness_ - brightnessBefore) > kLightSwitch * brightnessBefore + 1, isWidespread};
}

// A camera that moves shows at the edges of things, and a lamp on their faces, so tiles are judged on both.
bool Background::isChangeWidespread(const ByteImage& occupied) const {
  constexpr int kTilesASide = 8;
  struct Tile {
    int pixels, changed, edges, changedEdges;
  };
  std::array<Tile, kTilesASide * kTilesASide> tiles = {};
  const double leastEdge = 3 * threshold_ / gain_;
  for (int y = 1; y + 1 < mean_.height; y += 3) {
    for (int x = 1; x + 1 < mean_.width; x += 3) {
      Tile& tile = tiles[y * kTilesASide / mean_.height * kTilesASide + x * kTilesASide / mean_.width];
      const int changed = occupied.at(x, y) != 0 ? 0 : foreground_.at(x, y);
      ++tile.pixels;
      tile.changed += changed;
      if (edgeAt(x, y) < leastEdge) continue;
      ++tile.edges;
      tile.changedEdges += changed;
    }
  }
  int changed = 0, withEdges = 0, withChangedEdges = 0;
  for (const Tile& tile : tiles) {
    changed += 2 * tile.changed > tile.pixels;
    if (tile.edges < 4) continue;
    ++withEdges;
    withChangedEdges += 4 * tile.changedEdges > tile.edges;
  }
  return 3 * changed > tiles.size() || 2 * withChangedEdges > std::max(withEdges, 2 * kTilesASide);
}

// A slow pan changes few pixels at a time, but soon the edges match the background better a little way off.
bool Background::hasShifted(const ByteImage& frame, const ByteImage& occupied) const {
  constexpr int kShift = 2;
  constexpr int kFewestEdges = 40;
  std::array<double, 9> errors = {};
  int edges = 0;
  for (int y = kShift; y + kShift < frame.height; y += 5) {
    for (int x = kShift; x + kShift < frame.width; x += 5) {
      if (occupied.at(x, y) != 0 || gain_ * edgeAt(x, y) < 2 * threshold_) continue;
      ++edges;
      for (int way = 0; way < errors.size(); ++way) {
        const double expected = gain_ * mean_.at(x + (way % 3 - 1) * kShift, y + (way / 3 - 1) * kShift) + offset_;
        errors[way] += std::abs(frame.at(x, y) - expected);
      }
    }
  }
  return edges >= kFewestEdges && std::ranges::min(errors) < 0.75 * errors[errors.size() / 2];
}

void Background::learn(const ByteImage& frame, const ByteImage& occupied, double seconds) {
  flicker_.fade(seconds);
  // At first this is nearly the plain mean of the frames so far.
  const auto follow = static_cast<float>(std::max(1 / (++framesLearnt_ + 4), seconds / (seconds + kFollowSeconds)));
  const auto absorb = static_cast<float>(seconds / (seconds + kAbsorbSeconds));
  const auto gain = static_cast<float>(gain_);
  const auto offset = static_cast<float>(offset_);
  const auto threshold = static_cast<float>(threshold_);
  const float inverseGain = 1 / gain;
  float* __restrict mean = mean_.pixels.data();
  float* __restrict deviation = deviation_.pixels.data();
  const std::uint8_t* grey = frame.pixels.data();
  const std::uint8_t* occupant = occupied.pixels.data();
  for (std::size_t at = 0, count = frame.pixels.size(); at < count; ++at) {
    const float error = static_cast<float>(grey[at]) - (gain * mean[at] + offset);
    const float rate = (std::abs(error) > threshold ? absorb : follow) * static_cast<float>(occupant[at] == 0);
    mean[at] += rate * error * inverseGain;
    // The small constant keeps a perfectly still pixel from decaying into denormal numbers, which are slow.
    deviation[at] += rate * (std::min(std::abs(error), 2 * threshold) + 0.001F - deviation[at]);
  }
}

// Light and shade scale the ground's texture, where a person replaces it. Each small square is judged by itself.
void Background::removeShadows(const ByteImage& frame, PixelMask& mask) {
  constexpr int kSide = 8;
  for (int top = 0; top + 1 < frame.height; top += kSide) {
    const int bottom = std::min(top + kSide, frame.height - 1);
    const int middle = (top + bottom) / 2;
    for (int left = mask.find(true, 0, middle); left + 1 < frame.width; left = mask.find(true, left + kSide, middle)) {
      const PixelRange square = {left, top, std::min(left + kSide, frame.width - 1), bottom};
      if (!keepsTexture(frame, square)) continue;
      for (int y = top; y < bottom; ++y) {
        mask.set(left, square.right, y, false);
        std::fill(&foreground_.at(left, y), &foreground_.at(square.right, y), 0);
      }
    }
  }
}

bool Background::keepsTexture(const ByteImage& frame, const PixelRange& range) const {
  double count = 0, now = 0, before = 0, nowSquares = 0, beforeSquares = 0, products = 0;
  for (int y = range.top; y < range.bottom; ++y) {
    for (int x = range.left; x < range.right; ++x) {
      if ((foreground_.at(x, y) & foreground_.at(x + 1, y) & foreground_.at(x, y + 1)) == 0) continue;
      ++count;
      now += frame.at(x, y);
      before += gain_ * mean_.at(x, y) + offset_;
      for (const auto& [nextX, nextY] : {std::pair(x + 1, y), std::pair(x, y + 1)}) {
        const double stepNow = frame.at(nextX, nextY) - frame.at(x, y);
        const double stepBefore = gain_ * (mean_.at(nextX, nextY) - mean_.at(x, y));
        nowSquares += stepNow * stepNow;
        beforeSquares += stepBefore * stepBefore;
        products += stepNow * stepBefore;
      }
    }
  }
  if (count < 8 || before <= 0) return false;
  const double light = now / before;
  const double expected = light * light * beforeSquares;
  return nowSquares - 2 * light * products + expected < kShadowError * expected;
}

bool Background::isShade(const Blob& blob, const ByteImage& frame) const {
  int shaded = 0;
  for (const PixelRun& run : blob.runs) {
    for (int x = run.from; x < run.to; ++x) {
      const double expected = gain_ * mean_.at(x, run.y) + offset_;
      shaded += frame.at(x, run.y) >= kDeepestShade * expected && frame.at(x, run.y) <= expected + threshold_;
    }
  }
  return shaded > 0.85 * blob.area;
}

// Something real has its outline in the frame; a ghost has it in the background.
bool Background::absorbIfGhost(const Blob& blob, const ByteImage& frame, const ByteImage& occupied) {
  double inFrame = 0, inBackground = 0;
  const auto addEdge = [&](int inside, int outside, int y) {
    if (outside < 0 || outside >= frame.width) return;
    inFrame += std::abs(frame.at(inside, y) - frame.at(outside, y));
    inBackground += gain_ * std::abs(mean_.at(inside, y) - mean_.at(outside, y));
  };
  for (const PixelRun& run : blob.runs) {
    addEdge(std::min(run.from + 1, run.to - 1), run.from - 2, run.y);
    addEdge(std::max(run.to - 2, run.from), run.to + 1, run.y);
  }
  // A part of someone may stand before something with a sharper outline, so there it takes more to convince.
  const bool isOnSomeone = occupied.at(static_cast<int>(blob.bounds.x), static_cast<int>(blob.bounds.y)) != 0;
  if (inFrame >= kGhostSharpness * inBackground * (isOnSomeone ? 0.6 : 1)) return false;
  for (const PixelRun& run : blob.runs) {
    for (int x = std::max(0, run.from - 1); x < std::min(frame.width, run.to + 1); ++x) {
      mean_.at(x, run.y) = static_cast<float>((frame.at(x, run.y) - offset_) / gain_);
      foreground_.at(x, run.y) = 0;
    }
  }
  return true;
}

}  // namespace tempolearn::tracking
