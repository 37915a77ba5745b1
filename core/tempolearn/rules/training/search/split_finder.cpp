#include "tempolearn/rules/training/search/split_finder.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace tempolearn::rules {
namespace {

/// Of a feature with more categories, only that of the picked point is looked at.
constexpr int kMostSummedBins = 40;
constexpr int kFewestSampledPoints = 192, kMostSampledQuads = 60000;
constexpr int kPickingTries = 24;
/// A cell's expected count has this many binary places, and its observed count starts at this bit.
constexpr int kExpectedPlaces = 16, kObservedBit = 40;
/// Among more cells than this, an action that did not come is sure to be sampled only if it had this probability.
constexpr int kMostUnsampledCells = 20000;
constexpr float kSurelySampled = 0.25;
/// 2³² over the golden ratio, whose multiples spread evenly.
constexpr std::uint32_t kGoldenStep = 0x9e3779b9;

/// The sum's last digits are the fixed-point number, which spares WebAssembly a slow conversion.
std::uint32_t toFixedPoint(float probability) {
  constexpr float kOffset = 1 << (23 - kExpectedPlaces);
  return std::bit_cast<std::uint32_t>(probability + kOffset) - std::bit_cast<std::uint32_t>(kOffset);
}

/// 3 (O − E)² / (2 O + 4 E) is a lower bound of O ln(O / E) − (O − E) that needs no logarithm (Pinsker's inequality).
Quad savings(Quad observed, Quad expected) {
  const Quad excess = observed - expected;
  const Quad saved = 1.5F * excess * excess / (observed + 2.0F * expected + 0.05F) - 1.0F;
  return saved > 0.0F ? saved : Quad{};
}

/// Ruling out one of two values is the other value, said with a needless "not".
bool mayDiffer(const Binner& binner, const RuleNode& leaf) {
  return !binner.isOrdinal && binner.values.size() != 2 && binner.binCount() <= kMostSummedBins &&
         leaf.type != RuleNodeType::same;
}

}  // namespace

// Most actions are unlikely at most points. Such a cell is sampled in proportion to its probability, and then counts
// for that much more, so the sums are unbiased and take a fraction of the time.
void SplitFinder::sampleCells(BitSpan fires, int firstWord, int stride) {
  const int count = countOf(fires);
  cellBuffer_.resize(std::max<std::size_t>(cellBuffer_.size(), count));
  const std::uint32_t sure = toFixedPoint(count / stride > kMostUnsampledCells ? kSurelySampled : 0);
  const int words = features_.words(), runs = static_cast<int>(fires.size()) / words, rowLength = 4 * residuals_.quads;
  const int* came = residuals_.observed.data();
  std::uint32_t draw = draw_;
  Cell* next = cellBuffer_.data();
  for (int word = firstWord; word < words; word += stride) {
    for (int run = 0; run < runs; ++run) {
      const float* probabilities = reinterpret_cast<const float*>(residuals_.expected.data()) + run;
      forEachPoint(fires.subspan(run * words + word, 1), [&](int bit) {
        const int point = word * kWordBits + bit;
        const std::uint32_t expected = toFixedPoint(probabilities[point * rowLength]);
        const bool isObserved = came[point] == run;
        *next = {point, run * words * kWordBits + point,
                 isObserved ? (std::uint64_t{1} << kObservedBit) + expected : std::max(expected, sure)};
        draw += kGoldenStep;
        next += ((draw >> 16) * sure >> 16) <= expected + isObserved * sure;
      });
    }
  }
  draw_ = draw;
  cells_ = {cellBuffer_.data(), next};
}

bool SplitFinder::focus(BitSpan fires, double share, Random& random) {
  const int words = features_.words();
  const bool hasCells = fires.size() > words;
  const int count = countOf(fires);
  const int fewestStride = 1 + (hasCells ? 0 : count * residuals_.quads / kMostSampledQuads);
  const int stride = std::max(fewestStride, static_cast<int>(std::min(1 / share, 1.0 * count / kFewestSampledPoints)));
  const int first = random.below(stride);
  points_.clear();
  cells_ = {};
  if (hasCells) {
    sampleCells(fires, first, stride);
  } else {
    for (int word = first; word < words; word += stride)
      forEachPoint(fires.subspan(word, 1), [&](int bit) { points_.push_back(word * kWordBits + bit); });
  }
  share_ = 1.0 / stride;
  for (int tries = 0; tries < kPickingTries && !points_.empty(); ++tries) {
    picked_ = random.pick(points_);
    if (!random.chance(residuals_.probability(picked_, residuals_.observed[picked_]))) break;
  }
  return !points_.empty() || !cells_.empty();
}

double SplitFinder::work() const {
  constexpr double kPointsWorthOfScoring = 60;
  return (static_cast<double>(points_.size()) + kPointsWorthOfScoring) * (residuals_.quads + 2) +
         2.0 * static_cast<double>(cells_.size());
}

void SplitFinder::sumPoints(const std::uint16_t* bins) {
  withRowLength(residuals_.quads, [&](auto quads) {
    const Quad* rows = residuals_.expected.data();
    const int* came = residuals_.observed.data();
    Quad* expected = expected_.data();
    auto* observed = reinterpret_cast<float*>(observed_.data());
    for (const int point : points_) {
      const int first = bins[point] * quads;
      for (int quad = 0; quad < quads; ++quad) expected[first + quad] += rows[point * quads + quad];
      observed[4 * first + came[point]] += 1;
    }
  });
}

void SplitFinder::sumCells(const Feature& feature, bool isOfAnyAction) {
  cellSums_.assign(expected_.size(), 0);
  const int Cell::* place = isOfAnyAction ? &Cell::index : &Cell::point;
  const std::uint16_t* bins = feature.bins.data();
  std::uint64_t* sums = cellSums_.data();
  for (const Cell& cell : cells_) sums[bins[cell.*place]] += cell.counts;
  for (std::size_t bin = 0; bin < cellSums_.size(); ++bin) {
    expected_[bin] =
        Quad{static_cast<float>(sums[bin] & ((std::uint64_t{1} << kObservedBit) - 1)) / (1 << kExpectedPlaces)};
    observed_[bin] = Quad{static_cast<float>(sums[bin] >> kObservedBit)};
  }
}

Split SplitFinder::bestTest(int index) {
  const Feature& feature = features_[index];
  if (feature.bins.empty()) return {};
  const int quads = cells_.empty() ? residuals_.quads : 1;
  const int pickedBin = cells_.empty() ? feature.bins[picked_] : kNone;
  const bool isPickedOnly = cells_.empty() && feature.binner.binCount() > kMostSummedBins;
  expected_.assign(static_cast<std::size_t>(isPickedOnly ? 1 : feature.binner.binCount()) * quads, Quad{});
  observed_ = expected_;
  if (isPickedOnly) {
    if (pickedBin == 0) return {};
    for (const int point : points_) {
      if (feature.bins[point] != pickedBin) continue;
      for (int quad = 0; quad < quads; ++quad) expected_[quad] += residuals_.row(point)[quad];
      observed_[residuals_.observed[point] / 4][residuals_.observed[point] % 4] += 1;
    }
    Quad saved{};
    for (int quad = 0; quad < quads; ++quad) saved += savings(observed_[quad], expected_[quad]);
    return {{static_cast<std::uint16_t>(index), static_cast<std::uint16_t>(pickedBin)}, sumOf(saved) / share_};
  }
  if (cells_.empty()) {
    sumPoints(feature.bins.data());
  } else {
    sumCells(feature, index >= features_.plainCount());
  }
  return bestOfSums(index, quads, pickedBin);
}

Split SplitFinder::bestOfSums(int index, int quads, int pickedBin) {
  const Binner& binner = features_[index].binner;
  const int last = binner.binCount() - 1;
  for (std::size_t at = quads; at < expected_.size(); ++at) {
    expected_[at] += expected_[at - quads];
    observed_[at] += observed_[at - quads];
  }
  Split best;
  // The test holds in the bins after `below` up to `high`, or for `differs` in all the others.
  const auto offer = [&](int bin, TestForm form, int below, int high) {
    const bool isRest = form == TestForm::differs;
    if (pickedBin != kNone && (pickedBin > below && pickedBin <= high) == isRest) return;
    const auto within = [&](const std::vector<Quad>& sums, int quad) {
      const Quad inside = sums[high * quads + quad] - sums[below * quads + quad];
      return isRest ? sums[last * quads + quad] - inside : inside;
    };
    Quad saved{};
    for (int quad = 0; quad < quads; ++quad) saved += savings(within(observed_, quad), within(expected_, quad));
    const double score = sumOf(saved) / share_;
    if (score > best.score) best = {{static_cast<std::uint16_t>(index), static_cast<std::uint16_t>(bin), form}, score};
  };
  const bool offersDiffers = mayDiffer(binner, features_.grammar().phrases[index].leaf);
  for (int bin = 1; bin <= last; ++bin) {
    if (binner.isOrdinal && bin < last) {
      offer(bin, TestForm::atMost, 0, bin);
      offer(bin, TestForm::above, bin, last);
    }
    // At either end of a scale, a threshold says the same as a value.
    if (!binner.values.empty() && (!binner.isOrdinal || (bin > 1 && bin < last)))
      offer(bin, TestForm::equals, bin - 1, bin);
    if (offersDiffers) offer(bin, TestForm::differs, bin - 1, bin);
  }
  return best;
}

std::optional<BinTest> SplitFinder::randomTest(int index, Random& random) {
  const Feature& feature = features_[index];
  if (feature.bins.empty()) return {};
  BinTest test{static_cast<std::uint16_t>(index), feature.bins[picked_]};
  if (feature.binner.isOrdinal) {
    if (test.bin == 0 || feature.binner.cuts.empty()) return {};
    const int cut = random.between(1, static_cast<int>(feature.binner.cuts.size()));
    return BinTest{test.feature, static_cast<std::uint16_t>(cut), test.bin <= cut ? TestForm::atMost : TestForm::above};
  }
  if (test.bin > 0) return test;
  if (feature.binner.values.size() != 1 || !mayDiffer(feature.binner, features_.grammar().phrases[index].leaf))
    return {};
  return BinTest{test.feature, 1, TestForm::differs};
}

}  // namespace tempolearn::rules
