#include "tempolearn/segmentation/model/live_segmenter.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <memory>

#include "tempolearn/common/error.h"
#include "tempolearn/common/random.h"
#include "tempolearn/segmentation/training/segmenter_validation.h"
#include "tempolearn/simulation/home.h"

namespace tempolearn::segmentation {
namespace {

TEST(LiveSegmenter, HoldsALabelAsTheCusumTestDoesSliceBySlice) {
  Random random(1);
  constexpr int kRows = 30, kSlicesInRow = 4;
  SegmenterModel model{.activities = {"a", "b"}, .liveWeights = Matrix::zeros(kRows, 3), .liveClassWeights = {1, 1, 1}};
  model.liveSmoothing = 1;
  for (int trial = 0; trial < 50; ++trial) {
    for (double& weight : model.liveWeights.values) weight = random.uniform(0, 900);
    std::vector<FeatureSpan> spans;
    std::vector<int> expected;
    std::vector<double> leads(3);
    for (int slice = 0, label = 0; slice < kRows * kSlicesInRow; ++slice) {
      const int row = slice / kSlicesInRow;
      if (slice % kSlicesInRow == 0) spans.emplace_back(row, slice, slice + kSlicesInRow);
      for (int other = 0; other < 3; ++other) {
        leads[other] = std::max(0.0, leads[other] + model.liveWeights(row, other) - model.liveWeights(row, label));
      }
      if (const auto best = std::ranges::max_element(leads); *best > (slice == 0 ? 0 : 1000)) {
        label = static_cast<int>(best - leads.begin());
        std::ranges::fill(leads, 0);
      }
      expected.push_back(label);
    }
    LiveDecoder decoder;
    Segments segments;
    decoder.add(model, SpanTable({0, kRows * kSlicesInRow}, spans), segments);
    segments.push_back(decoder.current(kRows * kSlicesInRow));
    std::vector<int> labels;
    for (const LabelledSpan& segment : segments) labels.resize(static_cast<std::size_t>(segment.end), segment.label);
    ASSERT_EQ(labels, expected);
  }
}

TEST(LiveSegmenter, AgreesWithBatchLabellingThoughItIsRestarted) {
  const HomeSimulation home = simulateHome({.days = 3});
  const Dataset& stream = home.sensors;
  const Segmenter segmenter(trainSegmenter(stream, home.activities, {}).result());
  auto live = std::make_unique<LiveSegmenter>(segmenter);
  Segments found;
  for (int at = 0; at < stream.intervalCount(); ++at) {
    live->feed({LiveEventType::whole, "", {stream.actions[stream.action[at]], stream.start[at], stream.end[at]}});
    std::ranges::copy(live->advance(stream.start[at]).finished, std::back_inserter(found));
    live = std::make_unique<LiveSegmenter>(segmenter, LiveOptions{}, live->state());
  }
  const Segments expected = segmenter.segment(stream, true).result();
  ASSERT_GT(found.size(), 20);
  for (std::size_t at = 0; at < found.size(); ++at) {
    ASSERT_EQ(std::tie(found[at].label, found[at].end), std::tie(expected[at].label, expected[at].end));
    ASSERT_NEAR(found[at].confidence, expected[at].confidence, 1e-9);
  }

  LiveSegmenterState damaged = live->state();
  damaged.labellings[0].progress.scanner.happened.pop_back();
  EXPECT_THROW(LiveSegmenter(segmenter, {}, damaged), Error);
}

TEST(Segmentation, CrossValidatesInOneCall) {
  const HomeSimulation home = simulateHome({.days = 6});
  const SegmenterValidationScores scores = crossValidateSegmenter(home.sensors, home.activities, {.folds = 2}).result();
  EXPECT_EQ(scores.folds, 2);
  EXPECT_GT(scores.batch.byTime.accuracy, 0.8);
}

}  // namespace
}  // namespace tempolearn::segmentation
