#pragma once

namespace tempolearn {

/// P(T >= t) under Student's distribution. It keeps its relative precision far out.
double studentTail(double t, double degrees);

/// The t that is exceeded with this chance, which is below 0.5.
double studentQuantile(double tail, double degrees);

}  // namespace tempolearn
