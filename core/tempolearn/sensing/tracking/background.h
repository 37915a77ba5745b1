// What the scene looks like with nobody in it: a running mean and deviation for each pixel (Wren et al., 1997), seen
// through a gain and an offset that follow the light of the whole frame.
#pragma once

#include <vector>

#include "tempolearn/sensing/pixel_mask.h"
#include "tempolearn/sensing/tracking/blobs.h"
#include "tempolearn/sensing/tracking/flicker.h"
#include "tempolearn/sensing/tracking/image.h"

namespace tempolearn::tracking {

/// How a frame differs from the background as a whole.
struct SceneChange {
  /// The light is clearly not that of the frame before.
  bool light = false;
  /// So much differs, all over the frame, that the background no longer holds.
  bool widespread = false;
};

class Background {
 public:
  Background(int width, int height);

  /// Forgets all, and takes this frame for the background.
  void reset(const ByteImage& frame);
  /// Finds the frame's foreground. `occupied` is not 0 where people are expected.
  SceneChange subtract(const ByteImage& frame, const ByteImage& occupied);
  /// Moves towards the frame, which came `seconds` after the one before, except where it is occupied.
  void learn(const ByteImage& frame, const ByteImage& occupied, double seconds);
  /// Clears, from the foreground and from this mask of it, the places where only the light has changed.
  void removeShadows(const ByteImage& frame, PixelMask& mask);
  /// If the blob is a ghost, the hole left by something that was taken for background, mends it and returns true.
  bool absorbIfGhost(const Blob& blob, const ByteImage& frame, const ByteImage& occupied);
  /// Whether the foreground in this range is the background's own texture, in another light.
  bool keepsTexture(const ByteImage& frame, const PixelRange& range) const;
  /// Whether nearly all of the blob is a little darker than the background, as a shadow on plain ground is.
  bool isShade(const Blob& blob, const ByteImage& frame) const;

  /// 1 where the latest frame differs from the background, else 0.
  const ByteImage& foreground() const { return foreground_; }
  const Flicker& flicker() const { return flicker_; }
  Flicker& flicker() { return flicker_; }
  /// The mean grey level of the empty scene, in the present light.
  double brightness() const { return brightness_; }

 private:
  /// How sharply the background changes around a pixel.
  double edgeAt(int x, int y) const;
  /// Returns the median error that is left.
  double fitLight(const ByteImage& frame, const ByteImage& occupied);
  bool isChangeWidespread(const ByteImage& occupied) const;
  bool hasShifted(const ByteImage& frame, const ByteImage& occupied) const;

  Image<float> mean_;
  /// The mean absolute error of each pixel: large where leaves or flags move.
  Image<float> deviation_;
  ByteImage foreground_;
  Flicker flicker_;
  double gain_ = 1;
  double offset_ = 0;
  double brightness_ = 0;
  /// The least difference of grey levels that counts anywhere in the latest frame.
  double threshold_ = 0;
  double framesLearnt_ = 0;
};

}  // namespace tempolearn::tracking
