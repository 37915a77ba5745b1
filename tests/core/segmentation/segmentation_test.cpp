#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "tempolearn/common/random.h"
#include "tempolearn/segmentation/model/viterbi_decoder.h"
#include "tempolearn/segmentation/training/feature_selection.h"
#include "tempolearn/segmentation/training/slice_regression.h"

namespace tempolearn::segmentation {
namespace {

/// One interval after another, with no two changes at one time.
Dataset randomStream(Random& random, int count) {
  IntervalTable table = {.recordings = {""}, .actions = {"a", "b", "c"}};
  double time = -700;
  for (int at = 0; at < count; ++at) {
    table.recording.push_back(0);
    table.action.push_back(random.below(3));
    table.start.push_back(time += random.between(1, 40));
    table.end.push_back(time += random.between(1, 30));
  }
  return buildDataset(table);
}

/// Whether a feature holds in a slice of length 10, straight from its definition.
bool holdsByDefinition(const Dataset& stream, const Indicator& indicator, double lag, Slice slice) {
  const int count = stream.intervalCount();
  const auto row = [&](int at) { return indicator.ahead ? count - 1 - at : at; };
  const auto age = [&](double time) { return (slice - std::floor(time / 10)) * (indicator.ahead ? -1 : 1); };
  const auto startAge = [&](int at) {
    return at < count ? age((indicator.ahead ? stream.end : stream.start)[row(at)]) : -1;
  };
  const auto endAge = [&](int at) { return age((indicator.ahead ? stream.start : stream.end)[row(at)]); };
  const auto isRecent = [&](double slices) { return slices >= 0 && slices < lag; };
  for (int at = 0; startAge(at) >= 0; ++at) {
    if (stream.action[row(at)] != indicator.action) continue;
    // With three actions, any other that has started is among the latest two others.
    const auto hasStarted = [&] {
      for (int earlier = 0; earlier < at; ++earlier) {
        if (stream.action[row(earlier)] == indicator.earlier) return true;
      }
      return false;
    };
    const bool holds[] = {isRecent(startAge(at)),
                          isRecent(endAge(at)),
                          indicator.kind == IndicatorKind::sequence && isRecent(startAge(at)) && hasStarted(),
                          isRecent(startAge(at)) && endAge(at) <= 0,
                          isRecent(startAge(at)) && endAge(at) < 0,
                          isRecent(endAge(at)) && startAge(at + 1) < 0};
    if (holds[static_cast<int>(indicator.kind)]) return true;
  }
  return false;
}

TEST(Segmentation, FeaturesMatchTheirDefinitionsAcrossWindows) {
  Random random(1);
  const Dataset stream = randomStream(random, 1100);
  const SliceRange range = {-60, sliceAt(stream.end.back(), 10) - 5};
  SegmenterFeatures features = chooseFeatures(stream, {{range}}, 10, false).result();
  features.lags = {1, 3, 9};
  ASSERT_EQ(features.indicators.size(), 2 * (5 * 3 + 6));
  WindowReader reader(features, changesOf(stream, 0, features.numbersOf(stream)), range, true);
  while (!reader.prepare()) {
  }
  int windows = 0;
  for (; !reader.isDone(); ++windows) {
    const SliceRange window = reader.window();
    const std::vector<FeatureSpan> spans = reader.take();
    for (const Slice at : {Slice{0}, Slice{2}, window.size() / 2, window.size() - 3, window.size() - 1}) {
      std::vector<int> found(features.count(true)), expected(found.size());
      for (const FeatureSpan& span : spans) found[span.feature] += span.from <= at && at < span.to;
      expected[0] = 1;
      for (int indicator = 0; indicator < features.indicators.size(); ++indicator) {
        for (int level = 0; level < (features.indicators[indicator].isEvent() ? 3 : 4); ++level) {
          const double lag = level < 3 ? features.lags[level] : 1e9;
          expected[features.featureOf(indicator, level)] =
              holdsByDefinition(stream, features.indicators[indicator], lag, window.from + at);
        }
      }
      ASSERT_EQ(found, expected) << window.from + at;
    }
  }
  EXPECT_EQ(windows, 3);
}

TEST(Segmentation, TheShortestClaimWinsEachSlice) {
  Random random(2);
  for (int trial = 0; trial < 200; ++trial) {
    Segments claims;
    for (int label = 1; label <= 6; ++label) {
      const double start = random.below(100);
      claims.push_back({random.below(2), label, start, start + random.below(40)});
    }
    const Segments periods = {{0, 0, 8, 42}, {0, 0, 43, 60}, {1, 0, 20, 120}};
    int slices = 0;
    for (const LabelRun& run : labelSlices(claims, periods, 4)) {
      for (Slice at = run.from; at < run.to; ++at, ++slices) {
        LabelledSpan shortest = {.end = 1e9};
        for (const LabelledSpan& claim : claims) {
          const bool touches = claim.start < 4 * at + 4 && (claim.end > 4 * at || claim.start >= 4 * at);
          const bool isShorter = claim.end - claim.start < shortest.end - shortest.start;
          if (claim.recording == run.recording && touches && isShorter) shortest = claim;
        }
        ASSERT_EQ(run.label, shortest.label);
      }
    }
    ASSERT_EQ(slices, 13 + 25);
  }
}

TEST(Segmentation, RegressionFindsTheFrequenciesOfTheLabels) {
  // Feature 1 holds in slices 40 to 100. Label 1 has 10 of the 40 slices outside it, and 45 of the 60 inside.
  const std::vector<int> cuts = {30, 55};
  const std::vector<LabelledTable> tables = {
      {SpanTable({0, 110}, {{0, 0, 110}, {1, 40, 100}}, cuts), {0, 1, 0, 1, kUnlabelled}, {30, 10, 15, 45, 10}}};
  const std::vector<double> ones = {1, 1};
  const Matrix weights = fitWeights({tables, ones, ones, 1e-6}).result();
  EXPECT_NEAR(weights(0, 1) - weights(0, 0), -std::log(3), 1e-3);
  EXPECT_NEAR(weights(1, 1) - weights(1, 0), 2 * std::log(3), 1e-3);
}

TEST(Segmentation, RegressionInBatchesFindsThemToo) {
  // Feature 1 holds in every other slice. Label 1 has a quarter of those, and half of the rest.
  constexpr int kSlices = 2000;
  std::vector<FeatureSpan> spans = {{0, 0, kSlices}};
  std::vector<int> labels;
  for (int at = 0; at < kSlices; ++at) {
    if (at % 2 == 1) spans.emplace_back(1, at, at + 1);
    labels.push_back(at % 8 < 3);
  }
  const std::vector<LabelledTable> tables(500,
                                          {SpanTable({0, kSlices}, spans), labels, std::vector<double>(kSlices, 1)});
  const std::vector<double> ones = {1, 1};
  const Matrix weights = fitWeights({tables, ones, ones, 1e-6}).result();
  EXPECT_NEAR(weights(0, 1) - weights(0, 0), 0, 1e-2);
  EXPECT_NEAR(weights(1, 1) - weights(1, 0), -std::log(3), 1e-2);
}

TEST(Segmentation, SmoothingFindsTheBestOfAllLabellings) {
  Random random(3);
  constexpr int kSlices = 6;
  for (int trial = 0; trial < 40; ++trial) {
    SegmenterModel model = {.activities = {"a", "b"}, .weights = Matrix::zeros(kSlices, 3), .classWeights = {1, 2, 3}};
    model.smoothing = 0.25 * random.below(5);
    for (double& weight : model.weights.values) weight = 250 * random.below(6);
    const auto scoreOf = [&](const std::vector<int>& labels) {
      double score = 0;
      for (int at = 0; at < kSlices; ++at) {
        score +=
            kWeightUnit * model.weights(at, labels[at]) - (at > 0 && labels[at] != labels[at - 1]) * model.smoothing;
      }
      return score;
    };
    double best = 0;
    std::vector<int> labels(kSlices);
    for (int code = 0; code < 729; ++code) {
      for (int at = 0, rest = code; at < kSlices; ++at, rest /= 3) labels[at] = rest % 3;
      best = std::max(best, scoreOf(labels));
    }

    Segments segments;
    ViterbiDecoder writer(model, 0);
    for (int at = 0; at < kSlices; ++at) writer.add(SpanTable({at, at + 1}, {{at, 0, 1}}), segments);
    writer.finish(kSlices, segments);
    labels.clear();
    for (const LabelledSpan& segment : segments) {
      ASSERT_EQ(segment.start, labels.size());
      labels.resize(static_cast<int>(segment.end), segment.label);
    }
    EXPECT_NEAR(scoreOf(labels), best, 1e-9);
  }
}

}  // namespace
}  // namespace tempolearn::segmentation
