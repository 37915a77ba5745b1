// Places people on the foreground. Each person is a box with a soft outline and the grey levels of their clothes, and
// the foreground is a mixture of all of them. A person therefore gains most from pixels that look like them and that
// nobody else explains, which keeps people apart when their blobs merge.
#pragma once

#include <array>
#include <vector>

#include "tempolearn/sensing/tracking/image.h"

namespace tempolearn::tracking {

/// A histogram of grey levels for each of a few bands from head to foot, scaled so that 1 is an even spread.
struct Appearance {
  static constexpr int kBands = 4;
  static constexpr int kBins = 16;
  std::array<std::array<float, kBins>, kBands> density;
  double framesLearnt = 0;

  Appearance();
  /// From 0 to 1: the Bhattacharyya coefficient, averaged over the bands.
  double likenessTo(const Appearance& other) const;
};

/// Shares of the part of a body that is within the frame.
struct Visibility {
  /// Where they could be: foreground, or behind an obstacle.
  double possible = 0;
  /// Foreground that nobody else has been placed on.
  double own = 0;
};

class BodyFitter {
 public:
  BodyFitter(int width, int height);

  /// Starts a frame, with nobody placed.
  void look(const ByteImage& frame, const ByteImage& foreground, double brightness);
  /// Adds a person to the mixture, or with the opposite weight takes them out again.
  void place(const Box& box, const Appearance& appearance, double weight);
  void removeAll();

  /// The likeliest place for someone who is not placed now, and is expected here with this variance.
  Box fit(const Box& expected, double variance, const Appearance& appearance) const;
  /// For someone who is not placed now.
  Visibility visibility(const Box& box) const;
  /// Moves the appearance towards the box's own foreground, by at least this share.
  void learn(const Box& box, double rate, Appearance& appearance) const;
  /// Notes, at this rate, the pixels where someone who is seen in the box does not show.
  void learnObstacles(const Box& box, double rate);
  void forgetObstacles();

 private:
  template <class Visit>
  void sample(const Box& box, const Visit& visit) const;
  double logLikelihoodRatio(const Box& box, const Appearance& appearance) const;

  const ByteImage* frame_ = nullptr;
  const ByteImage* foreground_ = nullptr;
  std::array<std::uint8_t, 256> binOf_ = {};
  /// The density that those who are placed give to each pixel.
  Image<float> explained_;
  /// From 1 where people show, down to 0 where they never do, because a post or a sign stands before them.
  Image<float> exposure_;
};

}  // namespace tempolearn::tracking
