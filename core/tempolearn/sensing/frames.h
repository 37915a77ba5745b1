// The work on every pixel. SSE2, which Emscripten maps onto WebAssembly SIMD, takes 16 pixels at a time; plain loops
// with the same results take the rest, or everything where there is no SSE2.
#pragma once

#include <cstdint>
#include <span>

#include "tempolearn/sensing/pixel_mask.h"

namespace tempolearn {

/// Brightness by the weights of ITU-R BT.601. `pixels` has 1 (grey), 3 (RGB) or 4 (RGBA) bytes for each of `grey`.
void toGrey(std::span<const std::uint8_t> pixels, std::span<std::uint8_t> grey);

/// Averages squares of `factor` pixels a side. Rows and columns that do not fill a square are dropped.
void shrink(std::span<const std::uint8_t> grey, int width, int factor, std::span<std::uint8_t> small);

/// Sets the pixels whose brightness differs by more than the threshold, and clears the others.
void markDifferences(const std::uint8_t* first, const std::uint8_t* second, int threshold, PixelMask& mask);

}  // namespace tempolearn
