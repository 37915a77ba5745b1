#pragma once

#include <span>

namespace tempolearn {

/// Both run over the length of the first argument, with SIMD.
double dot(std::span<const double> first, std::span<const double> second);
void addScaled(std::span<double> sum, double scale, std::span<const double> term);

}  // namespace tempolearn
