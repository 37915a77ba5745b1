// Temperature scaling (Guo, Pleiss, Sun and Weinberger, 2017): probabilities are softmax(sharpness × scores), so the
// best score is always the likeliest class.
#pragma once

#include <span>

#include "tempolearn/numerics/matrix.h"

namespace tempolearn {

/// Minimises the log loss on recordings that the model did not see. Rows whose label is -1 are passed over.
double calibratedSharpness(const Matrix& scores, std::span<const int> labels);

void toProbabilities(std::span<double> scores, double sharpness);

/// The first of the largest.
int bestOf(std::span<const double> scores);

}  // namespace tempolearn
