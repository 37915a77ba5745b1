// Further training recordings, made from the given ones.
#pragma once

#include <array>
#include <vector>

#include "tempolearn/recognition/model/recordings.h"

namespace tempolearn {

/// The ranges of the share of a recording that a beginning shows.
inline constexpr std::array<TimeSpan, 3> kBeginnings = {{{0.08, 0.2}, {0.2, 0.4}, {0.4, 0.85}}};

/// A beginning of a recording. Its length is spread evenly over the range, from one recording to the next.
TimeSpan beginningOf(const Dataset& dataset, int recording, TimeSpan range);

/// The recordings, followed by whole sets of copies: with `errorRate` above 0, some in which that share of the
/// intervals is dropped, mislabelled or shifted, and then with `addsBeginnings` one for each of `kBeginnings`.
Dataset withCopies(const Dataset& dataset, double errorRate, bool addsBeginnings, int seed);

}  // namespace tempolearn
