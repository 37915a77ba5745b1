#pragma once

namespace tempolearn {

/// Removes the rounding error of decimal arithmetic, so that 0.1 + 0.2 is the time 0.3. It looks at no other time and
/// keeps their order, so a live stream and a whole file agree.
double snapTime(double time);

}  // namespace tempolearn
