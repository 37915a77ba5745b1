#include "tempolearn/rules/training/search/split_finder.h"

#include <algorithm>
#include <cmath>

namespace tempolearn::rules {
namespace {

/// Of a feature with more categories, only that of the picked point is looked at.
constexpr int kMostSummedBins = 40;
constexpr int kFewestSampledPoints = 192, kMostSampledQuads = 60000;
constexpr int kPickingTries = 24;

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

bool SplitFinder::focus(BitSpan fires, double share, Random& random) {
  const int words = features_.words();
  const bool hasCells = fires.size() > words;
  const int count = countOf(fires);
  const int fewestStride = 1 + (hasCells ? 0 : count * residuals_.quads / kMostSampledQuads);
  const int stride = std::max(fewestStride, static_cast<int>(std::min(1 / share, 1.0 * count / kFewestSampledPoints)));
  const int first = random.below(stride);
  points_.clear();
  cells_.clear();
  for (int run = 0; run * words < fires.size(); ++run) {
    for (int word = first; word < words; word += stride) {
      forEachPoint(fires.subspan(run * words + word, 1), [&](int bit) {
        const int point = word * kWordBits + bit;
        if (!hasCells) return points_.push_back(point);
        cells_.push_back({point, run * words * kWordBits + point, residuals_.probability(point, run),
                          residuals_.observed[point] == run ? 1.0F : 0.0F});
      });
    }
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

template <int FixedQuads>
void SplitFinder::sumPoints(const std::uint16_t* bins, int onlyBin) {
  const int quads = FixedQuads > 0 ? FixedQuads : residuals_.quads;
  const Quad* rows = residuals_.expected.data();
  const int* came = residuals_.observed.data();
  Quad* expected = expected_.data();
  auto* observed = reinterpret_cast<float*>(observed_.data());
  for (const int point : points_) {
    if (FixedQuads == 0 && onlyBin != kNone && bins[point] != onlyBin) continue;
    const int first = FixedQuads == 0 && onlyBin != kNone ? 0 : bins[point] * quads;
    for (int quad = 0; quad < quads; ++quad) expected[first + quad] += rows[point * quads + quad];
    observed[4 * first + came[point]] += 1;
  }
}

void SplitFinder::sumCells(const Feature& feature, bool isOfAnyAction) {
  for (const Cell& cell : cells_) {
    const int bin = feature.bins[isOfAnyAction ? cell.index : cell.point];
    expected_[bin] += Quad{cell.expected};
    observed_[bin] += Quad{cell.observed};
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
    sumPoints<0>(feature.bins.data(), pickedBin);
    Quad saved{};
    for (int quad = 0; quad < quads; ++quad) saved += savings(observed_[quad], expected_[quad]);
    return {{static_cast<std::uint16_t>(index), static_cast<std::uint16_t>(pickedBin)}, sumOf(saved) / share_};
  }
  // Short rows are the common case, and their loops unroll.
  constexpr std::array kSummers = {&SplitFinder::sumPoints<0>, &SplitFinder::sumPoints<1>, &SplitFinder::sumPoints<2>,
                                   &SplitFinder::sumPoints<3>, &SplitFinder::sumPoints<4>, &SplitFinder::sumPoints<5>};
  if (cells_.empty()) (this->*kSummers[quads < kSummers.size() ? quads : 0])(feature.bins.data(), kNone);
  sumCells(feature, index >= features_.plainCount());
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
