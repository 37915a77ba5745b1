// A data set in a model's vocabulary, and all that a rule can learn about it at a prediction point.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "tempolearn/rules/model/interner.h"
#include "tempolearn/rules/model/vocabulary.h"

namespace tempolearn::rules {

/// A moment at which to predict. Its history is the intervals from `first` up to `known`.
struct Point {
  /// Infinite at the end of a recording.
  double time = 0;
  /// The latest start or end before `time`; NaN for an empty history.
  double now = kMissing;
  int first = 0, known = 0;
  /// An open interval that is supposed to end at `now`.
  int ending = kNone;

  bool hasHistory() const { return known > first; }
  bool isAtEnd() const { return time == kInfinity; }
};

class Stream {
 public:
  /// Keeps a reference to the vocabulary.
  Stream(const Dataset& dataset, const RuleVocabulary& vocabulary);

  const RuleVocabulary& vocabulary() const { return vocabulary_; }
  int size() const { return static_cast<int>(start_.size()); }
  /// A number or the index of a name; NaN where there is no such interval, or it has no such attribute.
  double value(int interval, int attribute) const {
    return interval == kNone ? kMissing : values_[static_cast<std::size_t>(interval) * width_ + attribute];
  }
  double start(int interval) const { return start_[interval]; }
  /// Infinite if it is still open at the point.
  double knownEnd(int interval, const Point& point) const {
    return end_[interval] < point.time ? end_[interval] : interval == point.ending ? point.now : kInfinity;
  }
  /// The interval's index in the data set.
  int source(int interval) const { return source_[interval]; }
  /// Names that the vocabulary lacks. Their indices follow its own.
  const std::vector<std::string>& newNames() const { return newNames_; }

  /// Every start of a target, or with silence every start and end, by recording and time. With `ends`, each
  /// recording's last point is its end.
  std::vector<Point> points() const { return pointsWith(vocabulary_.silence); }
  std::vector<Point> pointsWith(bool silence) const;
  bool isTarget(int interval) const { return isTarget_[static_cast<int>(value(interval, 0))] != 0; }
  /// The point at any time in the first recording.
  Point pointAt(double time) const;
  /// The point's time or a later one in its recording; NaN if no target starts from then on.
  double nextTargetStart(const Point& point) const;
  /// The output attributes of each target that starts at the point, in sorted order.
  void outcomeAt(const Point& point, std::vector<double>& outcome) const;

  /// The latest intervals of a variable's kind at each of some points, which come in the stream's order. The result
  /// holds rank 0 for every point, then rank 1, and so on to the horizon or `depth`; kNone where the history runs out.
  void findLatest(const RuleVariable& kind, std::span<const Point> points, std::vector<int>& latest,
                  int depth = kLongestHorizon) const;
  /// The quantity that a leaf compares, given the intervals of its variables at each point; NaN where one is missing.
  /// Counts stop at the horizon, so that they need no more history than variables do.
  void measure(const RuleNode& leaf, std::span<const Point> points, const int* first, const int* second,
               double* measured) const;

 private:
  void encode(const Dataset& dataset);
  void settleTies(const Dataset& dataset);
  void countOccurrences();
  const std::vector<int>& intervalsOf(const RuleVariable& kind) const;
  double measureMoment(RuleNodeType type, const Point& point) const;
  double measureOne(const RuleNode& leaf, const Point& point, int a) const;
  double measurePair(const RuleNode& leaf, const Point& point, int a, int b) const;
  double compareAttributes(const RuleNode& leaf, int a, int b) const;

  const RuleVocabulary& vocabulary_;
  int width_;
  std::vector<int> offsets_, source_, recordingEnd_, isTarget_;
  /// For each interval: the first that starts later, and how many of its action its recording has before that one.
  std::vector<int> laterStart_, occurrences_;
  std::vector<double> start_, end_, values_;
  std::vector<std::string> newNames_;
  mutable Interner kinds_;
  mutable std::vector<std::vector<int>> intervalsOfKind_;
};

}  // namespace tempolearn::rules
