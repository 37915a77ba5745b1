// Temperature scaling (Guo, Pleiss, Sun and Weinberger, 2017): probabilities are softmax(inverse temperature × scores),
// so the best score is always the likeliest class.
#pragma once

#include <span>

#include "tempolearn/numerics/matrix.h"

namespace tempolearn {

/// Minimises the log loss on recordings that the model did not see.
double calibratedInverseTemperature(const Matrix& scores, std::span<const int> labels);

}  // namespace tempolearn
