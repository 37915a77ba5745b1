#include "tempolearn/findings/track.h"

#include <algorithm>
#include <cmath>

namespace tempolearn {
namespace {

constexpr int kMovesPerBout = 4;
constexpr int kLongestReversal = 8;

}  // namespace

Rotation::Rotation(std::span<const Bout> bouts, TimeSpan room, double margin, double stride) : stride_(stride) {
  start_ = bouts[0].times.start - std::floor((bouts[0].times.start - room.start) / stride) * stride;
  length_ = (std::floor((room.end - start_) / stride) + margin) * stride;
  double free = start_;
  const auto offerUpTo = [&](double last) {
    if (last < free) return;
    firstCuts_.push_back(free);
    cutCounts_.push_back(std::floor((last - free) / stride) + 1);
  };
  for (const Bout& bout : bouts) {
    offerUpTo(bout.times.start);
    const double taken = std::max(bout.times.end + margin, bout.times.start + 1);
    free = std::max(free, start_ + std::ceil((taken - start_) / stride) * stride);
  }
  length_ = std::max(length_, free - start_);
  offerUpTo(start_ + length_ - stride);
}

void Rotation::draw(std::span<const Bout> bouts, Random& random, std::span<double> shifts) const {
  const int run = random.weighted(cutCounts_);
  const double cut = firstCuts_[run] + std::floor(random.uniform() * cutCounts_[run]) * stride_;
  for (std::size_t at = 0; at < bouts.size(); ++at)
    shifts[at] = start_ - cut + (bouts[at].times.start < cut ? length_ : 0);
}

Reordering::Reordering(std::span<const Bout> bouts, const RepeatBans& bans, double slack, bool movesGaps,
                       Random& random)
    : movesGaps_(movesGaps) {
  for (int at = 0; at < bouts.size(); ++at) {
    gaps_.push_back(at == 0 ? 0 : bouts[at].times.start - bouts[at - 1].times.end);
    banBits_.push_back(gaps_.back() <= slack ? 2 : 1);
    origin_.push_back({at, bouts[at].action});
    hasBans_ = hasBans_ || bans[bouts[at].action] != 0;
  }
  // The data and every copy are then equally far from one order, so the test is exact however slowly the walk mixes
  // (Besag and Clifford, 1989).
  if (hasBans_) wander(origin_, bans, random);
}

/// A random walk over the orders that break the bans just as often, which is usually never. Swaps carry bouts far, and
/// reversals free the cycles in which no swap is allowed.
void Reordering::wander(std::vector<Placed>& order, const RepeatBans& bans, Random& random) const {
  const int size = static_cast<int>(order.size());
  const auto breaksBefore = [&](int at) {
    const bool isRepeat = at > 0 && at < size && order[at].action == order[at - 1].action;
    return isRepeat && (bans[order[at].action] & banBits_[at]) != 0 ? 1 : 0;
  };
  const auto attempt = [](const auto& move, const auto& countBreaks) {
    const int before = countBreaks();
    move();
    if (countBreaks() != before) move();
  };
  for (int moves = 0; moves < kMovesPerBout * size; ++moves) {
    const int one = random.below(size);
    const int other = random.below(size);
    const auto [low, high] = std::minmax(one, other);
    attempt([&] { std::swap(order[low], order[high]); },
            [&] {
              return breaksBefore(low) + breaksBefore(low + 1) + (high > low + 1 ? breaksBefore(high) : 0) +
                     breaksBefore(high + 1);
            });
    if (moves % 2 == 0) continue;
    const int first = random.below(size);
    const int last = std::min(size, first + random.between(2, kLongestReversal));
    attempt([&] { std::reverse(order.begin() + first, order.begin() + last); },
            [&] {
              int breaks = 0;
              for (int at = first; at <= last; ++at) breaks += breaksBefore(at);
              return breaks;
            });
  }
}

void Reordering::draw(std::span<const Bout> bouts, const RepeatBans& bans, Random& random,
                      std::span<double> shifts) const {
  std::vector<Placed> order = origin_;
  if (hasBans_) {
    wander(order, bans, random);
  } else {
    random.shuffle(order);
  }
  std::vector<double> gaps = gaps_;
  if (std::span<double> inner = std::span(gaps).subspan(1); movesGaps_) random.shuffle(inner);
  double time = bouts[0].times.start;
  for (std::size_t place = 0; place < order.size(); ++place) {
    const TimeSpan times = bouts[order[place].bout].times;
    shifts[order[place].bout] = (time += gaps[place]) - times.start;
    time += times.end - times.start;
  }
}

}  // namespace tempolearn
