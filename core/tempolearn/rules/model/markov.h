// The baseline: a variable-order Markov model over the actions and categories of the latest intervals. Each context
// is smoothed towards the next shorter one (Witten and Bell, 1991), and the order and the smoothing are those that
// best predicted the training stream from its own past.
#pragma once

#include <vector>

#include "tempolearn/common/job.h"
#include "tempolearn/rules/model/examples.h"
#include "tempolearn/rules/model/forecast.h"

namespace tempolearn::rules {

struct MarkovTable {
  int order = 0;
  /// How many observations each distinct outcome of a context lends to the shorter context.
  double escape = 1;
  /// Each context is the index of the next shorter one, or -1, and then the categories of one more interval.
  std::vector<double> contexts;
  /// For each context: how often it occurred, and where its outcomes start in the lists below.
  std::vector<int> totals, offsets = {0};
  std::vector<int> outcomes, counts;
  TEMPOLEARN_FIELDS(order, escape, contexts, totals, offsets, outcomes, counts)
};

Job<MarkovTable> fitMarkov(const Examples& examples, const OutcomeCounts& overall);

class Markov {
 public:
  /// Checks the table, and keeps a reference to it.
  Markov(const MarkovTable& table, const RuleVocabulary& vocabulary, int outcomeCount);

  void predict(const Stream& stream, const Point& point, Forecast& forecast);

 private:
  const MarkovTable& table_;
  std::vector<int> attributes_;
  Interner contexts_;
  std::vector<double> key_;
};

}  // namespace tempolearn::rules
