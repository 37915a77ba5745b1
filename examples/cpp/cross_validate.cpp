// Cross-validates a recogniser on the simulated kitchen. For your own data, fill an IntervalTable and call
// buildDataset.
#include <cstdio>
#include <exception>
#include <vector>

#include "tempolearn/simulation/kitchen.h"
#include "tempolearn/study/cross_validation.h"

int main() try {
  const tempolearn::Dataset kitchen = tempolearn::simulateKitchen({.seed = 1, .runs = 2});
  tempolearn::CrossValidation validation(kitchen, {.folds = 2});

  std::vector<tempolearn::FoldOutcome> folds;
  folds.reserve(validation.foldCount());
  // result() runs a job to its end; step() would advance it a few milliseconds at a time.
  for (int fold = 0; fold < validation.foldCount(); fold++) folds.push_back(validation.testFold(fold).result());
  std::printf("accuracy %.3f\n", validation.merge(folds).scores.accuracy);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
