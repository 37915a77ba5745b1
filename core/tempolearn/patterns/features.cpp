#include "tempolearn/patterns/features.h"

#include <algorithm>
#include <numeric>

#include "tempolearn/common/error.h"
#include "tempolearn/common/order.h"
#include "tempolearn/patterns/pattern_tree.h"
#include "tempolearn/patterns/view_pair.h"
#include "tempolearn/patterns/walker.h"

namespace tempolearn {
namespace {

// At 12 bytes each.
constexpr double kMostFeatureValues = 5e7;
constexpr int kInstanceMegabytes = 1200;

struct FeatureValue {
  int recording, feature;
  double value;
};

/// The first `count` of the buffer. Each value is written, and kept only by counting it, as a branch would cost more.
struct FoundValues {
  std::vector<FeatureValue> buffer;
  std::size_t count = 0;
};

/// One of the views that a pass measures.
struct MeasuredView {
  FeatureView view;
  /// For each pattern, its feature in this view or -1.
  std::span<const int> features;
};

/// The visitor that follows a tree of known patterns.
class Matcher : public PatternVisitor {
 public:
  Matcher(const PatternTree& tree, std::span<const Window> windows, std::span<const MeasuredView> views,
          FoundValues& found)
      : tree_(tree), views_(views), found_(found) {
    for (const Window& window : windows) {
      for (std::size_t at = 0; at < views.size(); at += 2)
        pairs_.emplace_back(window, views[at].view, views[std::min(at + 1, views.size() - 1)].view);
    }
  }

  bool enter(int size, int member, int keyCount) override {
    const int node = size == 0 ? 0 : tree_.nodes(path_[size - 1])[member];
    const std::span<const int> keys = tree_.keys(node);
    if (keys.empty()) return false;
    path_[size] = node;
    if (patternOfKey_.size() < keyCount) patternOfKey_.resize(keyCount, -1);
    for (int child = 0; child < keys.size(); ++child) patternOfKey_[keys[child]] = tree_.patterns(node)[child];
    return true;
  }

  void see(int recording, SpanUnions& unions) override {
    const std::size_t room = found_.count + unions.keyCount() * views_.size();
    if (room > found_.buffer.size()) found_.buffer.resize(2 * room);
    FeatureValue* next = found_.buffer.data() + found_.count;
    const std::span<const MeasuredView> views = views_;
    const ViewPair* pairs = &pairs_[recording * ((views.size() + 1) / 2)];
    unions.drain([&](int key, std::span<const TimeSpan> spans) {
      const int pattern = patternOfKey_[key];
      if (pattern < 0) return;
      const auto offer = [&](std::size_t view, double value) {
        const int feature = views[view].features[pattern];
        *next = {recording, feature, value};
        next += static_cast<int>(feature >= 0) & static_cast<int>(value > 0);
      };
      for (std::size_t at = 0; at < views.size(); at += 2) {
        const DoublePair values = pairs[at / 2].values(spans);
        offer(at, values[0]);
        if (at + 1 < views.size()) offer(at + 1, values[1]);
      }
    });
    found_.count = next - found_.buffer.data();
  }

  std::span<const int> choose(int size) override {
    const std::span<const int> keys = tree_.keys(path_[size]);
    for (const int key : keys) patternOfKey_[key] = -1;
    return tree_.hasGrandchildren(path_[size]) ? keys : std::span<const int>();
  }

 private:
  const PatternTree& tree_;
  std::span<const MeasuredView> views_;
  FoundValues& found_;
  std::vector<int> path_ = std::vector<int>(kLargestPattern);
  std::vector<int> patternOfKey_;
  /// For each recording and each two views.
  std::vector<ViewPair> pairs_;
};

/// The views that have a feature, in groups that one pass can measure.
std::vector<std::vector<MeasuredView>> passesOf(const FeatureSpace& space, std::span<const int> featureOfCell) {
  std::vector<std::vector<MeasuredView>> passes;
  const int patterns = space.patterns.count();
  for (int index = 0; index < space.views.size(); ++index) {
    const auto cell = std::ranges::lower_bound(space.cells, index * patterns);
    if (cell == space.cells.end() || *cell >= (index + 1) * patterns) continue;
    const FeatureView& view = space.views[index];
    auto pass = std::ranges::find_if(passes, [&](const auto& each) { return each[0].view.seesTheSameAs(view); });
    (pass == passes.end() ? passes.emplace_back() : *pass)
        .push_back({view, featureOfCell.subspan(index * patterns, patterns)});
  }
  return passes;
}

/// Adds a row for each recording, by two counting sorts: by feature, and then by recording.
void appendRows(std::span<const FeatureValue> found, int recordings, SparseMatrix& matrix) {
  std::vector<int> nextOfFeature(matrix.columns + 1);
  std::vector<int> nextOfRow(recordings + 1);
  nextOfRow[0] = matrix.offsets.back();
  for (const FeatureValue& each : found) {
    ++nextOfFeature[each.feature + 1];
    ++nextOfRow[each.recording + 1];
  }
  std::partial_sum(nextOfFeature.begin(), nextOfFeature.end(), nextOfFeature.begin());
  std::partial_sum(nextOfRow.begin(), nextOfRow.end(), nextOfRow.begin());
  matrix.offsets.insert(matrix.offsets.end(), nextOfRow.begin() + 1, nextOfRow.end());

  std::vector<int> order(found.size());
  for (int at = 0; at < found.size(); ++at) order[nextOfFeature[found[at].feature]++] = at;
  matrix.indices.resize(matrix.offsets.back());
  matrix.values.resize(matrix.offsets.back());
  for (const int at : order) {
    const int place = nextOfRow[found[at].recording]++;
    matrix.indices[place] = found[at].feature;
    matrix.values[place] = found[at].value;
  }
}

/// Makes room from the share of the work that is done, as doubling would need up to three times the matrix's memory.
void makeRoom(SparseMatrix& matrix, std::size_t more, double done) {
  const double needed = static_cast<double>(matrix.values.size() + more);
  if (needed > kMostFeatureValues) {
    fail(ErrorCode::tooLarge, "The features have more than ", kMostFeatureValues,
         " values that are not zero. Raise option minRecordings or minSupport, or lower option maxSize.");
  }
  if (needed <= static_cast<double>(matrix.values.capacity())) return;
  const double expected = needed + 1.25 * needed * (1 - done) / done;
  const auto room = static_cast<std::size_t>(std::min({expected, 16 * needed, kMostFeatureValues}));
  matrix.indices.reserve(room);
  matrix.values.reserve(room);
}

}  // namespace

FeatureExtractor::FeatureExtractor(FeatureSpace space) : space_(std::move(space)) {
  checkFeatureSpace(space_);
  tree_ = std::make_shared<PatternTree>(space_.patterns);
  featureOfCell_.assign(space_.views.size() * space_.patterns.count(), -1);
  for (int feature = 0; feature < space_.featureCount(); ++feature) featureOfCell_[space_.cells[feature]] = feature;
}

Job<SparseMatrix> FeatureExtractor::extract(const Dataset& dataset) const {
  const ActionMap actions = ActionMap::byName(dataset, space_.actions);
  const auto passes = passesOf(space_, featureOfCell_);
  // Blocks are small enough to sort in the cache, and large enough to repay a visit to every feature.
  const int blockIntervals = std::max(256, space_.featureCount() / 256);
  const auto doneBefore = [&](int recording) {
    return (dataset.offsets[recording] + recording) / (1.0 * dataset.intervalCount() + dataset.recordingCount());
  };

  SparseMatrix matrix{space_.featureCount()};
  FoundValues found;
  for (int first = 0, last = 0; first < dataset.recordingCount(); first = last) {
    while (last < dataset.recordingCount() && dataset.offsets[last] - dataset.offsets[first] < blockIntervals) ++last;
    const Timeline timeline = buildTimeline(dataset, first, last, actions, space_.tolerance);
    const double done = doneBefore(first);
    const double share = (doneBefore(last) - done) / static_cast<double>(passes.size());
    found.count = 0;
    for (int at = 0; at < passes.size(); ++at) {
      const FeatureView& view = passes[at][0].view;
      const std::vector<Window> windows = windowsOf(timeline, view, space_.instantLength);
      Matcher matcher(*tree_, windows, passes[at], found);
      Walker walker(timeline, windows, view.visibility, matcher, kInstanceMegabytes, "features");
      co_await walker.walkAll().within(done + at * share, done + (at + 1) * share);
    }
    makeRoom(matrix, found.count, doneBefore(last));
    appendRows(std::span(found.buffer).first(found.count), last - first, matrix);
    co_yield Progress{"features", doneBefore(last)};
  }
  co_return matrix;
}

Job<SparseMatrix> extractFeatures(FeatureSpace space, const Dataset& dataset) {
  const FeatureExtractor extractor(std::move(space));
  co_return co_await extractor.extract(dataset);
}

Job<SparseMatrix> extractColumns(const FeatureSpace& space, std::vector<int> features, const Dataset& dataset) {
  std::vector<int> placeOf(space.featureCount());
  for (int place = 0; place < features.size(); ++place) placeOf[features[place]] = place;
  sortNumbers(features);
  SparseMatrix matrix = co_await extractFeatures(selectFeatures(space, features), dataset);
  for (int& column : matrix.indices) column = placeOf[features[column]];
  co_return transposed(matrix);
}

}  // namespace tempolearn
