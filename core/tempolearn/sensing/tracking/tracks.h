// The people in view: moves each along with the foreground, and decides who has come, who is hidden and who has gone.
#pragma once

#include <vector>

#include "tempolearn/sensing/tracking/background.h"
#include "tempolearn/sensing/tracking/body_fit.h"
#include "tempolearn/sensing/tracking/kalman.h"
#include "tempolearn/sensing/tracking/scene_scale.h"
#include "tempolearn/sensing/tracking/walk.h"

namespace tempolearn::tracking {

/// Where someone was in a frame.
struct Sighting {
  int frame = 0;
  double time = 0;
  Box box;
};

struct Track {
  /// From 1. It is 0 for a candidate, which has yet to move like a person.
  int id = 0;
  KalmanFilter motion;
  double width = 0;
  double height = 0;
  /// It came far smaller than people are there, and keeps its own size until it grows to theirs.
  bool isSmall = false;
  Appearance appearance;
  Visibility visibility;
  Sighting lastSeen;
  /// Where and when it last came to a new place.
  Sighting lastStep;
  /// The bounds of its blobs, if it has them to itself, or else its box.
  Box extent;
  /// The frames that have not been reported: all of a candidate's, and those in which a person was hidden.
  std::vector<Sighting> unreported;
  /// Crossing times for which it has been out of sight, with time behind someone else counting for less.
  double absence = 0;
  /// Crossing times for which it has lain on an older track. After long, the two are one person.
  double doubledFor = 0;
  /// How its blobs have moved. Its box is smoothed, and would glide after a leap.
  Walk walk;
  /// Its motion, and the time, when it was last walking out through the frame's edge.
  KalmanFilter exit;
  double exitTime = 0;

  Box box() const { return {motion.x, motion.y, width, height}; }
};

class TrackSet {
 public:
  /// A person who stands still for `longestStill` seconds is taken for a thing, and dropped.
  TrackSet(int width, int height, double longestStill);

  /// Moves everyone on to the time of a new frame.
  void predict(int frame, double time);
  /// Fits everyone to that frame, and starts candidates on the foreground that is left.
  void correct(const ByteImage& frame, const Background& background, const std::vector<Blob>& blobs);
  /// For a frame in which nothing can be seen.
  void coast();
  /// Drops everyone, and all that was known of places in the frame.
  void forgetView();

  std::vector<Track>& tracks() { return tracks_; }

 private:
  std::vector<Box> fitTogether();
  void update(Track& track, const Box& fitted);
  void measureBodies(const std::vector<Blob>& blobs);
  void dropParts(std::vector<int>& owners, const Blob& blob);
  void resize(Track& track, const Box& body);
  bool hasWalked(const Track& candidate) const;
  void confirm(Track& candidate);
  bool isOver(const Track& track) const;
  void renameIfBounced(Track& track);
  void startCandidate(const Blob& blob, bool isShade);
  std::vector<Blob> unexplained(const std::vector<Blob>& blobs) const;

  Box view_;
  double longestStill_;
  BodyFitter fitter_;
  SceneScale scale_;
  std::vector<Track> tracks_;
  int lastId_ = 0;
  int frame_ = 0;
  double time_ = 0;
  /// The time since the frame before, in crossing times.
  double elapsed_ = 0;
};

}  // namespace tempolearn::tracking
