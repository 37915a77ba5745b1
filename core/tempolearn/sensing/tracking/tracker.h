// Follows people in the frames of a fixed camera. Each frame is made small and grey, the background is subtracted, and
// a box for each person is fitted to what is left. It keeps no picture but the background and the latest frame.
#pragma once

#include <optional>
#include <vector>

#include "tempolearn/common/options.h"
#include "tempolearn/sensing/camera.h"
#include "tempolearn/sensing/tracking/background.h"
#include "tempolearn/sensing/tracking/tracks.h"
#include "tempolearn/sensing/visits/visits.h"

namespace tempolearn {

TEMPOLEARN_ENUM(BodyAnchor, feet, centre)

struct TrackerOptions {
  double frameRate = kUsualFrameRate;
  BodyAnchor anchor = BodyAnchor::feet;
  double longestStill = 600;

  OptionTable table() {
    return {
        frameRateOption(frameRate),
        {"anchor", choice(anchor), "The point of a person that must be in a zone. Use centre for a view from above."},
        {"longestStill", &longestStill, "Seconds after which someone who has not moved is taken for a thing.",
         Range::above(0).orInfinity()}};
  }
};

/// In any state but `tracking`, the tracker is learning the scene and nobody is seen.
TEMPOLEARN_ENUM(TrackerState, starting, tracking, lightChanged, cameraMoved)

/// Where a person is in a frame. Frames count from 0, and the box is in pixels from the top left corner.
struct PersonBox {
  int frame = 0;
  double time = 0;
  int id = 0;
  double left = 0;
  double top = 0;
  double width = 0;
  double height = 0;
  /// The anchor, in shares of the frame's width and height, as zones are.
  double x = 0;
  double y = 0;
  /// They are behind something, and the box is a guess.
  bool hidden = false;
  TEMPOLEARN_FIELDS(frame, time, id, left, top, width, height, x, y, hidden)
};

struct CoreTrackedFrame {
  double time = 0;
  TrackerState state = TrackerState::starting;
  /// By id. An id that is no longer here has left for good.
  std::vector<PersonBox> people;
  /// Boxes of earlier frames that are known only now: a newcomer's first steps, and the way of one who was hidden.
  std::vector<PersonBox> hindsight;
  /// In order of time for each person. They may date from earlier frames, as `hindsight` does.
  std::vector<VisitEvent> events;
  TEMPOLEARN_FIELDS(time, state, people, hindsight, events)
};

struct TrackerSetup {
  int width = 0;
  int height = 0;
  std::vector<Zone> zones;
  TEMPOLEARN_FIELDS(width, height, zones)
};

class Tracker {
 public:
  Tracker(const TrackerSetup& setup, const TrackerOptions& options);

  /// Takes the next frame, as grey, RGB or RGBA bytes.
  CoreTrackedFrame push(const std::vector<std::uint8_t>& pixels, std::optional<double> time);
  /// The foreground of the latest frame, at the frame's size: 255 or 0 for each pixel.
  std::vector<std::uint8_t> mask() const;

 private:
  void markOccupied();
  void updateState(const tracking::SceneChange& change, double time);
  std::vector<tracking::Blob> foregroundBlobs();
  PersonBox boxOf(int id, const tracking::Sighting& sighting) const;
  CoreTrackedFrame report(double time);
  void reportVisits(CoreTrackedFrame& frame);

  Camera camera_;
  BodyAnchor anchor_;
  std::vector<Zone> zones_;
  std::vector<Visitor> visitors_;
  /// Each pixel of the images below stands for a square of the frame with this side.
  int shrinkage_;
  std::vector<std::uint8_t> grey_;
  tracking::ByteImage frame_;
  tracking::ByteImage occupied_;
  tracking::ByteImage blank_;
  PixelMask mask_;
  tracking::Background background_;
  tracking::TrackSet tracks_;
  TrackerState state_ = TrackerState::starting;
  double disturbedAt_ = 0;
  double time_ = 0;
};

}  // namespace tempolearn
