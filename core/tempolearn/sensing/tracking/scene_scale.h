// How large people look in this scene, and how fast they walk. The tracker measures lengths and times in these units,
// so that it needs no option for another resolution or frame rate.
#pragma once

#include <optional>
#include <vector>

#include "tempolearn/sensing/tracking/box.h"

namespace tempolearn::tracking {

class SceneScale {
 public:
  /// Takes the box of someone who is alone. It is whole if the frame's edge does not cut it.
  void addBody(int person, double time, const Box& body, bool isWhole);
  /// Lets the latest people fade from `isSpeck`, so that one who passes close by does not hide all who come later.
  void advanceTo(double time);
  /// Takes the pace of someone's latest step, as the time in which they would walk their own size.
  void addCrossing(double seconds);

  /// The usual box of a person centred where this one is, once enough people have been seen.
  std::optional<Box> usualBody(const Box& place) const;
  /// The box, with its sides brought within those that people have there.
  Box plausible(const Box& box) const;
  /// Whether the box is too small beside the latest people to be one of them.
  bool isSpeck(const Box& box) const;
  /// Whether the box is too tall for a group of usual people: a vehicle, or someone close to the camera.
  bool isGiant(const Box& box) const;
  /// The seconds in which people walk their own size: about one, for upright people in real time.
  double crossingTime() const { return crossingTime_; }

 private:
  struct Sample {
    int person;
    double time;
    Box body;
  };

  void findTypicalArea();
  void fitSizes();

  std::vector<Sample> bodies_;
  std::vector<Sample> recent_;
  std::vector<double> crossings_;
  double typicalArea_ = 0;
  bool knowsSizes_ = false;
  /// On flat ground, perspective makes the height a straight line in the row.
  double heightAtTop_ = 0;
  double heightPerRow_ = 0;
  double leastHeight_ = 0;
  double widthPerHeight_ = 0;
  /// The factors by which a person's sides may differ from the usual.
  double heightSpread_ = 1;
  double widthSpread_ = 1;
  double crossingTime_ = 0.7;
};

}  // namespace tempolearn::tracking
