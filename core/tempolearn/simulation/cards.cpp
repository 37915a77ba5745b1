#include "tempolearn/simulation/cards.h"

#include <array>
#include <span>

#include "tempolearn/common/random.h"
#include "tempolearn/simulation/table_builder.h"

namespace tempolearn {
namespace {

constexpr std::array kColours = {"red", "green", "blue"};
constexpr std::array kShapes = {"circle", "square", "triangle"};
constexpr std::array kSigns = {"rock", "paper", "scissors"};
constexpr std::array kPlayers = {"left", "right"};

constexpr std::array kSnapWords = {"different", "equals"};
constexpr std::array kUnoWords = {"nothing", "colour", "shape", "same"};
constexpr std::array kRpsWords = {"draw", "left", "right"};

struct DealtCard {
  /// Its colour, or its sign.
  int face = 0;
  int shape = 0;
  int player = 0;
};

using DealtPair = std::array<DealtCard, 2>;

enum class RoundFault : std::uint8_t { losesFirstCard, losesSecondCard, losesPlay, wrongWord, none };

std::span<const char* const> wordsOf(CardGame game) {
  if (game == CardGame::snap) return kSnapWords;
  if (game == CardGame::uno) return kUnoWords;
  return kRpsWords;
}

int correctWord(CardGame game, const DealtPair& cards) {
  const int isSameFace = cards[0].face == cards[1].face;
  if (game == CardGame::snap) return isSameFace;
  if (game == CardGame::uno) return isSameFace + 2 * (cards[0].shape == cards[1].shape);
  // Each sign beats the one before it.
  const int left = cards[0].player == 0 ? 0 : 1;
  return (cards[left].face - cards[1 - left].face + 3) % 3;
}

DealtPair deal(CardGame game, Random& random) {
  DealtPair cards;
  for (DealtCard& card : cards) {
    card.face = random.below(3);
    card.shape = random.below(3);
  }
  cards[random.below(2)].player = 1;
  // Stacking the deck makes both of snap's words equally common.
  if (game == CardGame::snap && random.chance(0.25)) cards[1].face = cards[0].face;
  return cards;
}

RoundFault drawFault(double noise, Random& random) {
  constexpr std::array kWeights = {0.5, 0.5, 1.0, 1.0};
  return random.chance(noise) ? static_cast<RoundFault>(random.weighted(kWeights)) : RoundFault::none;
}

void addCard(TableBuilder& table, CardGame game, const DealtCard& card, int start, int end) {
  table.add("card", start, end);
  if (game == CardGame::rps) {
    table.describe("player", kPlayers[card.player]);
    table.describe("sign", kSigns[card.face]);
  } else {
    table.describe("colour", kColours[card.face]);
    if (game == CardGame::uno) table.describe("shape", kShapes[card.shape]);
  }
}

void addSpeech(TableBuilder& table, const char* word, int start) {
  table.add("speech", start, start + 1);
  table.describe("word", word);
}

}  // namespace

IntervalTable simulateCards(CardGame game, const CardOptions& options) {
  validate(options);
  Random random(options.seed);
  Random faults(options.seed, 1);
  const auto words = wordsOf(game);
  const int wordCount = static_cast<int>(words.size());
  TableBuilder table;
  for (int round = 0, time = 0; round < options.rounds; ++round) {
    const DealtPair cards = deal(game, random);
    const int secondDown = time + 2 + random.below(2);
    std::array taken = {secondDown + 2, secondDown + 2};
    if (random.chance(0.5)) ++taken[random.below(2)];

    const RoundFault fault = drawFault(options.noise, faults);
    const int slip = fault == RoundFault::wrongWord ? faults.between(1, wordCount - 1) : 0;
    table.add("blank", time, time + 1);
    if (fault != RoundFault::losesPlay) addSpeech(table, "play", time + 1);
    if (fault != RoundFault::losesFirstCard) addCard(table, game, cards[0], time + 2, taken[0]);
    if (fault != RoundFault::losesSecondCard) addCard(table, game, cards[1], secondDown, taken[1]);
    addSpeech(table, words[(correctWord(game, cards) + slip) % wordCount], secondDown + 1);
    time = std::max(taken[0], taken[1]);
  }
  return table.finish();
}

}  // namespace tempolearn
