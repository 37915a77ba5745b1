#pragma once

namespace tempolearn {

/// The nearest number with this many significant decimal digits. It prints with no more than those.
double roundToDigits(double value, int digits);

/// The number with the fewest significant digits from `low` to `high`, and of those the nearest to the middle.
double simplestBetween(double low, double high);

}  // namespace tempolearn
