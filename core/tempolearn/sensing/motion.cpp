#include "tempolearn/sensing/motion.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/sensing/frames.h"

namespace tempolearn {
namespace {

constexpr int kLongestSide = 8192;
/// Frame times jitter and round, so a span counts as reached a little early.
constexpr double kSpanSlack = 0.95;

PixelMask blankMask(const MotionSetup& setup) {
  if (std::min(setup.width, setup.height) < 1 || std::max(setup.width, setup.height) > kLongestSide) {
    fail(ErrorCode::invalidOption, "Frames of ", setup.width, " by ", setup.height,
         " pixels cannot be used: width and height must be from 1 to ", kLongestSide, ".");
  }
  return {setup.width, setup.height};
}

/// Sets the pixels whose centres are inside, by the even-odd rule: each edge flips all that lies to its right.
void fillPolygon(const std::vector<FramePoint>& polygon, PixelMask& mask) {
  for (std::size_t at = 0; at < polygon.size(); ++at) {
    const FramePoint from = polygon[at];
    const FramePoint to = polygon[(at + 1) % polygon.size()];
    for (int row = 0; row < mask.height(); ++row) {
      const double y = (row + 0.5) / mask.height();
      if ((from.y <= y) == (to.y <= y)) continue;
      const double x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
      mask.flipFrom(static_cast<int>(std::ceil(x * mask.width() - 0.5)), row);
    }
  }
}

}  // namespace

MotionSensor::MotionSensor(const MotionSetup& setup, const MotionOptions& options)
    : options_(options), mask_(blankMask(setup)) {
  validate(options);
  table_.recordings.emplace_back();
  for (const VirtualDetector& detector : setup.detectors) {
    if (detector.name.empty() || std::ranges::count(table_.actions, detector.name) > 0) {
      fail(ErrorCode::invalidOption, "Detector ", zones_.size() + 1, " is named \"", detector.name,
           "\". Give each detector a name of its own.");
    }
    table_.actions.push_back(detector.name);
    zones_.push_back(zoneOf(detector));
  }
  latest_.pixels.resize(setup.width * setup.height);
}

MotionSensor::Zone MotionSensor::zoneOf(const VirtualDetector& detector) const {
  const Range share = Range::between(0, 1);
  for (const FramePoint& point : detector.polygon) {
    if (share.contains(point.x) && share.contains(point.y)) continue;
    fail(ErrorCode::invalidOption, "Detector \"", detector.name, "\" has a corner at ", point.x, ", ", point.y,
         ". Give x and y as shares of the frame's width and height, from 0 to 1.");
  }
  PixelMask inside(mask_.width(), mask_.height());
  fillPolygon(detector.polygon, inside);
  Zone zone;
  for (int at = 0; at < inside.words().size(); ++at) {
    const std::uint64_t bits = inside.words()[at];
    if (bits == 0) continue;
    zone.words.push_back(at);
    zone.bits.push_back(bits);
    zone.area += std::popcount(bits);
  }
  if (zone.area == 0) {
    fail(ErrorCode::invalidOption, "Detector \"", detector.name,
         "\" covers no pixel. Give it a larger polygon, of three corners or more.");
  }
  return zone;
}

std::vector<DetectorReading> MotionSensor::push(const std::vector<std::uint8_t>& pixels, std::optional<double> time) {
  const std::size_t area = latest_.pixels.size();
  if (pixels.size() != area && pixels.size() != 3 * area && pixels.size() != 4 * area) {
    fail(ErrorCode::invalidData, "Frame ", frameCount_ + 1, " has ", pixels.size(), " bytes, but ", mask_.width(),
         " by ", mask_.height(), " pixels take ", area, " as grey, ", 3 * area, " as RGB or ", 4 * area, " as RGBA.");
  }
  const double now = time.value_or(frameCount_ / options_.frameRate);
  if (!std::isfinite(now) || now < latest_.time) {
    fail(ErrorCode::invalidData, "Frame ", frameCount_ + 1, " has the time ", now,
         ". Times must be finite and never go back; to start again, make a new detector.");
  }
  ++frameCount_;
  latest_.time = now;
  toGrey(pixels, latest_.pixels);
  compareWithPast();
  std::vector<DetectorReading> readings(zones_.size());
  for (int detector = 0; detector < zones_.size(); ++detector) readings[detector] = read(detector);
  return readings;
}

// Between neighbouring frames of a fast camera a walker moves a pixel or two, which the clean-up would take for noise.
void MotionSensor::compareWithPast() {
  GreyFrame spare;
  while (past_.size() > 1 && latest_.time - past_[1].time >= kSpanSlack * options_.lag) {
    spare = std::move(past_[0]);
    past_.erase(past_.begin());
  }
  if (!past_.empty()) {
    markDifferences(latest_.pixels.data(), past_[0].pixels.data(), options_.pixelThreshold, mask_);
    mask_.cleanUp(options_.cleanUp);
  }
  // Keeping four frames to a lag bounds the memory at any frame rate.
  if (!past_.empty() && latest_.time - past_.back().time < options_.lag / 4) return;
  spare.time = latest_.time;
  spare.pixels.resize(latest_.pixels.size());
  std::swap(spare, latest_);
  past_.push_back(std::move(spare));
}

DetectorReading MotionSensor::read(int detector) {
  Zone& zone = zones_[detector];
  int moved = 0;
  for (int at = 0; at < zone.words.size(); ++at) moved += std::popcount(mask_.words()[zone.words[at]] & zone.bits[at]);
  DetectorReading reading = {static_cast<double>(moved) / zone.area, zone.row >= 0};

  zone.contraryFrames = (reading.moved > options_.minMoved) == reading.active ? 0 : zone.contraryFrames + 1;
  if (zone.contraryFrames == 1) zone.contrarySince = latest_.time;
  const bool isStable = zone.contraryFrames >= options_.stableFrames &&
                        latest_.time - zone.contrarySince >= kSpanSlack * options_.stableTime;
  if (!isStable) return reading;

  if (reading.active) {
    if (!options_.onsets) table_.end[zone.row] = zone.contrarySince;
    zone.row = -1;
  } else {
    zone.row = table_.intervalCount();
    table_.recording.push_back(0);
    table_.action.push_back(detector);
    table_.start.push_back(zone.contrarySince);
    table_.end.push_back(zone.contrarySince);
  }
  zone.contraryFrames = 0;
  return {reading.moved, !reading.active, zone.contrarySince};
}

Dataset MotionSensor::intervals() const {
  IntervalTable table = table_;
  for (const Zone& zone : zones_) {
    if (zone.row >= 0 && !options_.onsets) table.end[zone.row] = latest_.time;
  }
  return buildDataset(std::move(table));
}

}  // namespace tempolearn
