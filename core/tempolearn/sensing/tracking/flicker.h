// Pixels that keep turning to foreground and back show a screen, a beacon or a counter. The count follows the
// blinking level of Van Droogenbroeck and Paquot (2012).
#pragma once

#include "tempolearn/sensing/tracking/image.h"

namespace tempolearn::tracking {

class Flicker {
 public:
  Flicker(int width, int height) : previous_(width, height), turns_(width, height) {}

  /// Counts the turns in this foreground, and clears the pixels that have had too many. Those under a walker do not
  /// count, or a busy path would go blind.
  void suppress(ByteImage& foreground, const ByteImage& occupied);
  /// Whether many of the pixels that have turned in this box have turned back and on again, which shows flicker
  /// some frames before any one pixel does.
  bool isRestless(const Box& box) const;
  /// Forgets the turns in this box, once a walker is known to have made them.
  void forget(const Box& box) { turns_.fill(box, 0); }
  /// Lets the time of one frame pass.
  void fade(double seconds);

 private:
  ByteImage previous_, turns_;
  /// The part of a turn that is yet to be forgotten.
  double due_ = 0;
};

}  // namespace tempolearn::tracking
