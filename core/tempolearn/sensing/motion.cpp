#include "tempolearn/sensing/motion.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/sensing/frames.h"

namespace tempolearn {
namespace {

/// Frame times jitter and round, so a span counts as reached a little early.
constexpr double kSpanSlack = 0.95;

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
    : options_(options), camera_(setup.width, setup.height, options.frameRate), mask_(setup.width, setup.height) {
  validate(options);
  table_.recordings.emplace_back();
  checkNames(setup.detectors, "Detector");
  checkWithinFrame(setup.detectors, "Detector", 0);
  for (const Zone& zone : setup.detectors) {
    table_.actions.push_back(zone.name);
    detectors_.push_back(detectorOf(zone));
  }
  latest_.pixels.resize(setup.width * setup.height);
}

MotionSensor::Detector MotionSensor::detectorOf(const Zone& zone) const {
  PixelMask inside(mask_.width(), mask_.height());
  fillPolygon(zone.polygon, inside);
  Detector detector;
  for (int at = 0; at < inside.words().size(); ++at) {
    const std::uint64_t bits = inside.words()[at];
    if (bits == 0) continue;
    detector.words.push_back(at);
    detector.bits.push_back(bits);
    detector.area += std::popcount(bits);
  }
  if (detector.area == 0) {
    fail(ErrorCode::invalidOption, "Detector \"", zone.name,
         "\" covers no pixel. Give it a larger polygon, of three corners or more.");
  }
  return detector;
}

std::vector<DetectorReading> MotionSensor::push(const std::vector<std::uint8_t>& pixels, std::optional<double> time) {
  latest_.time = camera_.accept(pixels, time);
  toGrey(pixels, latest_.pixels);
  compareWithPast();
  std::vector<DetectorReading> readings(detectors_.size());
  for (int index = 0; index < detectors_.size(); ++index) readings[index] = read(index);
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

DetectorReading MotionSensor::read(int index) {
  Detector& detector = detectors_[index];
  int moved = 0;
  for (int at = 0; at < detector.words.size(); ++at)
    moved += std::popcount(mask_.words()[detector.words[at]] & detector.bits[at]);
  DetectorReading reading = {static_cast<double>(moved) / detector.area, detector.row >= 0};

  detector.contraryFrames = (reading.moved > options_.minMoved) == reading.active ? 0 : detector.contraryFrames + 1;
  if (detector.contraryFrames == 1) detector.contrarySince = latest_.time;
  const bool isStable = detector.contraryFrames >= options_.stableFrames &&
                        latest_.time - detector.contrarySince >= kSpanSlack * options_.stableTime;
  if (!isStable) return reading;

  if (reading.active) {
    if (!options_.onsets) table_.end[detector.row] = detector.contrarySince;
    detector.row = -1;
  } else {
    detector.row = table_.intervalCount();
    table_.recording.push_back(0);
    table_.action.push_back(index);
    table_.start.push_back(detector.contrarySince);
    table_.end.push_back(detector.contrarySince);
  }
  detector.contraryFrames = 0;
  return {reading.moved, !reading.active, detector.contrarySince};
}

Dataset MotionSensor::intervals() const {
  IntervalTable table = table_;
  for (const Detector& detector : detectors_) {
    if (detector.row >= 0 && !options_.onsets) table.end[detector.row] = latest_.time;
  }
  return buildDataset(std::move(table));
}

}  // namespace tempolearn
