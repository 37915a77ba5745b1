// The card games of Bennett and Magee (2008, section 5), and one more. Each round is a blank scene, the word "play",
// two cards put down together or in turn, a word for the result, and the cards taken away together or in turn.
#pragma once

#include "tempolearn/common/options.h"
#include "tempolearn/data/dataset.h"

namespace tempolearn {

TEMPOLEARN_ENUM(CardGame, snap, uno, rps)

struct CardOptions {
  int seed = 1;
  int rounds = 50;
  double noise = 0;

  OptionTable table() {
    return {seedOption(seed),
            {"rounds", &rounds, "How many rounds are played.", Range::between(1, 1e6)},
            {"noise", &noise, "Share of rounds that lose a card, lose the word 'play' or get a wrong word.",
             Range::between(0, 1)}};
  }
};

/// The rows come in order of their starts. A seed deals the same cards whatever the noise.
IntervalTable simulateCards(CardGame game, const CardOptions& options);

}  // namespace tempolearn
