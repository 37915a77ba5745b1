#include "tempolearn/patterns/features.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <numeric>
#include <set>

#include "tempolearn/common/error.h"
#include "tempolearn/common/random.h"
#include "tempolearn/patterns/fold_miner.h"
#include "tempolearn/patterns/miner.h"
#include "tempolearn/patterns/occurrences.h"

namespace tempolearn {
namespace {

/// Each is watched from 0 to 20. There are ties, but no equal intervals.
Dataset crowdedRecordings(Random& random, int recordings, int longest) {
  IntervalTable table{.actions = {"a", "b", "c"}, .labels = {"x", "y"}};
  for (int recording = 0; recording < recordings; ++recording) {
    table.recordings.push_back(std::to_string(10 + recording));
    table.label.push_back(recording % 2);
    table.observedStart.push_back(0);
    table.observedEnd.push_back(20);
    std::set<std::tuple<int, int, int>> intervals;
    for (int left = random.below(8); left > 0; --left) {
      intervals.insert({random.below(3), random.below(13), random.between(0, longest)});
    }
    for (const auto& [action, start, length] : intervals) {
      table.recording.push_back(recording);
      table.action.push_back(action);
      table.start.push_back(start);
      table.end.push_back(start + length);
    }
  }
  return buildDataset(table);
}

/// With these widths, every span and part begins and ends on a whole time.
std::vector<FeatureView> viewsOfEveryKind() {
  std::vector<FeatureView> views;
  for (const Visibility visibility : {Visibility::touching, Visibility::deciding}) {
    views.push_back({kInfinity, WindowUnit::time, visibility});
    views.push_back({0.5, WindowUnit::recordingLength, visibility});
    views.push_back({4, WindowUnit::time, visibility, Measure::presence, 1, 2});
    for (int part = 0; part < 3; ++part) views.push_back({4, WindowUnit::time, visibility, Measure::support, part, 3});
  }
  return views;
}

/// For each instance of the pattern, the end points that a window has to reach from and back to.
std::vector<TimeSpan> extentsBySubsets(const Dataset& data, int recording, PatternCodes pattern,
                                       Visibility visibility) {
  std::vector<TimeSpan> extents;
  for (unsigned subset = 1; subset < 1U << (data.offsets[recording + 1] - data.offsets[recording]); ++subset) {
    if (std::popcount(subset) != pattern.size()) continue;
    std::vector<int> codes;
    std::vector<double> starts, ends;
    for (unsigned rest = subset; rest != 0; rest &= rest - 1) {
      const int at = data.offsets[recording] + std::countr_zero(rest);
      codes.push_back(data.action[at]);
      for (int earlier = 0; earlier < starts.size(); ++earlier) {
        codes.push_back(
            static_cast<int>(forwardRelation(starts[earlier], ends[earlier], data.start[at], data.end[at])));
      }
      starts.push_back(data.start[at]);
      ends.push_back(data.end[at]);
    }
    if (!std::ranges::equal(codes, pattern.codes)) continue;
    std::vector<double> points = starts;
    points.insert(points.end(), ends.begin(), ends.end());
    std::ranges::sort(points);
    extents.push_back(visibility == Visibility::touching ? TimeSpan{std::ranges::max(starts), std::ranges::min(ends)}
                                                         : TimeSpan{points[points.size() - 2], points[1]});
  }
  return extents;
}

double valueBySliding(const Dataset& data, int recording, PatternCodes pattern, const FeatureView& view) {
  const std::vector<TimeSpan> extents = extentsBySubsets(data, recording, pattern, view.visibility);
  if (view.width == kInfinity) return !extents.empty();
  const int width = static_cast<int>(view.unit == WindowUnit::time ? view.width : 20 * view.width);
  const int length = (20 + width) / view.parts;
  double visible = 0;
  for (int edge = view.part * length; edge < (view.part + 1) * length; ++edge) {
    visible +=
        std::ranges::any_of(extents, [&](TimeSpan each) { return each.start <= edge && edge < each.end + width; });
  }
  return view.measure == Measure::presence ? visible > 0 : visible / length;
}

TEST(Features, AreThoseOfSlidingAWindowOverEverySubset) {
  for (int seed = 0; seed < 5; ++seed) {
    Random random(seed);
    const Dataset data = crowdedRecordings(random, 4, 7);
    MiningOptions options;
    options.window = kInfinity;
    FeatureSpace all = minePatterns(data, options).result().space;
    all.setViews(viewsOfEveryKind());
    // So a pattern may be wanted without those that it is joined from.
    std::vector<int> some;
    for (const int feature : all.cells) {
      if (random.chance(0.25)) some.push_back(feature);
    }
    const FeatureSpace space = selectFeatures(all, some);
    const SparseMatrix matrix = extractFeatures(space, data).result();
    requireSparse(matrix, space.featureCount());
    for (int recording = 0; recording < data.recordingCount(); ++recording) {
      std::vector<double> row(space.featureCount());
      addScaledRow(matrix, recording, 1, row);
      for (int feature = 0; feature < row.size(); ++feature) {
        const PatternCodes pattern = all.patterns[all.patternOf(some[feature])];
        const double expected = valueBySliding(data, recording, pattern, all.views[all.viewOf(some[feature])]);
        ASSERT_DOUBLE_EQ(row[feature], expected) << seed << " " << recording << " " << feature;
        ASSERT_DOUBLE_EQ(searchOccurrences(space, feature, data, recording, 1).result().value, expected);
      }
    }
  }
}

TEST(Features, RefuseADamagedSpace) {
  const FeatureSpace sound{{"a", "b"}, {{0, 1, 4}, {0, 0, 1, 2}}, {FeatureView()}, {0, 1}};
  EXPECT_NO_THROW(checkFeatureSpace(sound));
  for (void (*damage)(FeatureSpace&) : std::initializer_list<void (*)(FeatureSpace&)>{
           [](FeatureSpace& space) { space.actions.pop_back(); },
           [](FeatureSpace& space) { space.patterns.codes.back() = kForwardRelationCount; },
           [](FeatureSpace& space) { space.patterns.offsets[1] = 2; },
           [](FeatureSpace& space) { space.views[0].part = 1; },
           [](FeatureSpace& space) { space.views[0].width = kMissing; },
           [](FeatureSpace& space) { space.cells.back() = 2; },
           [](FeatureSpace& space) { space.instantLength = 0; },
       }) {
    FeatureSpace space = sound;
    damage(space);
    EXPECT_THROW(FeatureExtractor{space}, Error);
  }
}

TEST(FoldMiner, GivesWhatMiningTheTrainingPartAloneDoes) {
  int sharedFolds = 0, ownFolds = 0, raisedFolds = 0;
  for (int seed = 0; seed < 40; ++seed) {
    Random random(seed);
    const Dataset data = crowdedRecordings(random, 12, seed % 4 == 0 ? 0 : 7);
    MiningOptions options;
    options.maxPatterns = random.pick(std::array{4, 15, 40, 1000});
    options.closed = seed % 7 == 0;
    if (seed % 3 == 0) options.window = random.pick(std::array{5.0, kInfinity});
    if (seed % 5 == 0) options.minRecordings = 2;
    const std::vector<FeatureView> views = {{4, WindowUnit::time, Visibility::deciding}, FeatureView()};
    std::vector<int> everyone(data.recordingCount());
    std::iota(everyone.begin(), everyone.end(), 0);

    FoldMiner miner(data, options, views);
    std::shared_ptr<const SparseMatrix> previous;
    for (int heldOut = 0; heldOut < 5; ++heldOut) {
      std::vector<int> training = everyone;
      std::erase_if(training, [&](int recording) { return recording % 4 == heldOut; });
      const FoldFeatures fold = miner.fold(training).result();
      MinedPatterns alone = minePatterns(selectRecordings(data, training), options).result();
      alone.space.setViews(views);
      ASSERT_EQ(fold.thresholds, alone.thresholds) << seed;
      ASSERT_EQ(fold.space.patterns.codes, alone.space.patterns.codes) << seed;
      ASSERT_EQ(fold.space.instantLength, alone.space.instantLength) << seed;
      const SparseMatrix actual = fold.rows(everyone);
      const SparseMatrix expected = extractFeatures(alone.space, data).result();
      ASSERT_EQ(std::tie(actual.columns, actual.offsets, actual.indices, actual.values),
                std::tie(expected.columns, expected.offsets, expected.indices, expected.values));
      if (heldOut > 0) ++(fold.shared == previous ? sharedFolds : ownFolds);
      raisedFolds += fold.thresholds.raised;
      previous = fold.shared;
    }
  }
  EXPECT_GT(std::min({sharedFolds, ownFolds, raisedFolds}), 20);
}

}  // namespace
}  // namespace tempolearn
