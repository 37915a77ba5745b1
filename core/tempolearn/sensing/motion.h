// The CCTV front end of Bennett and Magee (2008, section 5.1): frames are differenced, the moved pixels cleaned up and
// counted in each virtual detector, and a two-state machine turns the counts into intervals of motion.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tempolearn/common/options.h"
#include "tempolearn/data/dataset.h"
#include "tempolearn/sensing/camera.h"
#include "tempolearn/sensing/pixel_mask.h"
#include "tempolearn/sensing/zone.h"

namespace tempolearn {

struct MotionOptions {
  Preset preset = Preset::default_;
  double frameRate = kUsualFrameRate;
  double lag = 0.2;
  int pixelThreshold = 20;
  int cleanUp = 1;
  double minMoved = 0.02;
  int stableFrames = 2;
  double stableTime = 0.3;
  bool onsets = false;

  static MotionOptions paper() { return {.lag = 0, .stableFrames = 10, .stableTime = 0, .onsets = true}; }

  OptionTable table() {
    return {
        presetOption(preset),
        frameRateOption(frameRate),
        {"lag", &lag, "Each frame is compared with one about this many seconds older; 0 is the frame before.",
         Range::atLeast(0)},
        {"pixelThreshold", &pixelThreshold, "A pixel has moved if its brightness changed by more than this.",
         Range::between(0, 254)},
        {"cleanUp", &cleanUp, "Radius in pixels of the specks removed and the holes filled.", Range::between(0, 16)},
        {"minMoved", &minMoved, "A detector sees motion if more than this share of its pixels moved.",
         Range::between(0, 1)},
        {"stableFrames", &stableFrames, "Frames in a row that it takes to switch a detector.", Range::atLeast(1)},
        {"stableTime", &stableTime, "Seconds that those frames must span.", Range::atLeast(0)},
        {"onsets", &onsets, "Give an instant where motion begins, instead of the whole interval."}};
  }
};

using VirtualDetector = Zone;

struct MotionSetup {
  int width = 0;
  int height = 0;
  std::vector<VirtualDetector> detectors;
  TEMPOLEARN_FIELDS(width, height, detectors)
};

struct DetectorReading {
  /// The share of its pixels that moved in this frame.
  double moved = 0;
  bool active = false;
  /// Present if this frame switched it: the time of the first frame of the run that did so.
  std::optional<double> switchedAt;
  TEMPOLEARN_FIELDS(moved, active, switchedAt)
};

class MotionSensor {
 public:
  MotionSensor(const MotionSetup& setup, const MotionOptions& options);

  /// Takes the next frame, as grey, RGB or RGBA bytes, and returns a reading for each detector.
  std::vector<DetectorReading> push(const std::vector<std::uint8_t>& pixels, std::optional<double> time);
  /// The moved pixels of the latest frame, after the clean-up.
  std::vector<std::uint8_t> mask() const { return mask_.bytes(); }
  /// All motion so far. Motion that is still going on ends at the latest frame.
  Dataset intervals() const;

 private:
  struct Detector {
    /// The words of the mask that the polygon touches, and its pixels in each.
    std::vector<int> words;
    std::vector<std::uint64_t> bits;
    int area = 0;
    /// Its row in the table while it is active.
    int row = -1;
    /// The run of frames that disagree with its state.
    int contraryFrames = 0;
    double contrarySince = 0;
  };

  struct GreyFrame {
    double time;
    std::vector<std::uint8_t> pixels;
  };

  Detector detectorOf(const Zone& zone) const;
  void compareWithPast();
  DetectorReading read(int index);

  MotionOptions options_;
  Camera camera_;
  PixelMask mask_;
  std::vector<Detector> detectors_;
  GreyFrame latest_ = {-kInfinity};
  /// Oldest first; the first is the one to compare with.
  std::vector<GreyFrame> past_;
  IntervalTable table_;
};

}  // namespace tempolearn
