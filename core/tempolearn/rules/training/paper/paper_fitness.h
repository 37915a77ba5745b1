// The paper's fitness (Bennett and Magee 2008, equations 1 and 2): the context chooser is counted on one window, and
// the model is scored on another by the mean of its best likelihood times similarity.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "tempolearn/rules/model/bits.h"
#include "tempolearn/rules/model/outcomes.h"

namespace tempolearn::rules {

/// The best one-to-one match between the intervals of two outcomes, the smaller padded with blanks: the share of
/// properties that agree. Each interval has `width` properties.
double findBestMatch(std::span<const double> predicted, std::span<const double> actual, int width);

/// Points of the training window and of the test window.
struct WindowBits {
  Word training = 0, test = 0;
};

class PaperFitness {
 public:
  /// Takes the outcome at each point of both windows.
  PaperFitness(std::span<const int> training, std::span<const int> test, Outcomes& outcomes, int width);

  /// The fitness of a model whose rules have these outputs and fire at these points.
  double of(std::span<const int> outputs, std::span<const WindowBits> fires) const;

 private:
  /// The points of a window, grouped by outcome. A group goes by the first of its points.
  struct Window {
    std::array<int, kWordBits> groupOf;
    std::array<Word, kWordBits> members;
    Word everywhere = 0;

    explicit Window(std::span<const int> outcomes);
  };

  double scoreContext(std::span<const int> outputs, Word context, Word training, Word test) const;

  Window training_, test_;
  std::array<std::vector<int>, kWordBits> parts_;
  std::array<std::array<float, kWordBits>, kWordBits> similarity_;
};

}  // namespace tempolearn::rules
