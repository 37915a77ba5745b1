// Cross-validates a recogniser on the simulated kitchen. For your own data, fill an IntervalTable and call
// buildDataset.
#include <tempolearn/simulation/kitchen.h>
#include <tempolearn/study/cross_validation.h>

#include <cstdio>
#include <exception>

int main() try {
  const tempolearn::Dataset kitchen = tempolearn::simulateKitchen({.seed = 1, .runs = 2});
  // result() runs a job to its end; step() would advance it a few milliseconds at a time.
  const auto outcome = tempolearn::crossValidate(kitchen, {.folds = 2}).result();
  std::printf("accuracy %.3f\n", outcome.scores.accuracy);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
