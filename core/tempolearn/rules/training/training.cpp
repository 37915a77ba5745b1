#include "tempolearn/rules/training/training.h"

#include "tempolearn/common/error.h"
#include "tempolearn/common/random.h"
#include "tempolearn/evaluation/folds.h"
#include "tempolearn/rules/training/tally.h"

namespace tempolearn::rules {

Examples sampleOf(const Examples& examples, int most) {
  Random random(0);
  Examples sample{examples.stream};
  // Selection sampling (Knuth's algorithm S): an even stride could fall in step with a stream that repeats.
  for (int at = 0; at < examples.size(); ++at) {
    if (random.below(examples.size() - at) < most - sample.size() && examples.points[at].hasHistory()) {
      sample.add(examples.points[at], examples.outcomes[at]);
    }
  }
  return sample;
}

Bits Training::heldOutOf(const Examples& some) const {
  constexpr int kFolds = 5, kStretchesPerFold = 6, kEnoughRecordings = 30;
  // The overlay's points belong to a stream of its own.
  if (some.stream == &stream && dataset.recordingCount() >= kEnoughRecordings) {
    return bitsWhere(some.size(),
                     [&](int at) { return dataset.recording[some.points[at].first] % kFolds == kFolds - 1; });
  }
  const int intervals = some.stream->size();
  const Folds folds = makeBlockFolds(intervals, kFolds, kStretchesPerFold);
  return bitsWhere(some.size(),
                   [&](int at) { return folds.foldOf[std::min(some.points[at].known, intervals - 1)] == kFolds - 1; });
}

Training::Training(const Dataset& data, const RuleOptions& options)
    : dataset(data),
      base{chooseVocabulary(dataset, options)},
      stream(dataset, base.vocabulary),
      examples{&stream, stream.points()} {
  if (examples.size() == 0) fail(ErrorCode::invalidData, "The data has no intervals to learn from.");
  Interner arrivals;
  std::vector<double> outcome;
  for (const Point& point : examples.points) {
    stream.outcomeAt(point, outcome);
    examples.outcomes.push_back(arrivals.intern(outcome));
  }
  base.overall = countOutcomes(examples, allPoints(examples.size()));
  std::vector<int> places(arrivals.size());
  for (int& id : base.overall.outcomes) {
    const int arrival = id;
    id = places[arrival] = outcomes.intern(arrivals.key(arrival));
  }
  for (int& id : examples.outcomes) id = places[id];
  base.opening =
      countOutcomes(examples, bitsWhere(examples.size(), [&](int at) { return !examples.points[at].hasHistory(); }));

  const std::size_t width = base.vocabulary.outputs.size();
  for (int id = 0; id < arrivals.size(); ++id) {
    const Interner::Key key = arrivals.key(id);
    for (std::size_t at = 0; at < key.size(); at += width) outcomes.intern(key.subspan(at, width));
  }
  base.outcomes = Outcomes(outcomes).listFrom(0);
}

}  // namespace tempolearn::rules
