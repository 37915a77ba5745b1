#include "tempolearn/rules/training/breeder.h"

#include <algorithm>

namespace tempolearn::rules {
namespace {

/// What a quantity costs a model that uses it already.
constexpr double kFamiliarCost = 0.7;
constexpr double kSampleSize = 6000;
/// A point is sure to be sampled only if its probability was wrong by at least the reciprocal of this.
constexpr double kMostOversampling = 40;
constexpr float kLeastSampledShare = 1.0F / 64;

}  // namespace

Breeder::Breeder(Pool& pool, Random& random, int maxTests, double costWeight, bool seeksShortfall)
    : pool_(pool),
      random_(random),
      maxTests_(pool.quantities.empty() ? 0 : std::min(maxTests, Conjunction::kCapacity)),
      costWeight_(costWeight),
      seeksShortfall_(seeksShortfall),
      evidence_(pool.examples.size()),
      selectedEvidence_(pool.examples.size()),
      selectedPoints_(pool.examples.size()) {}

void Breeder::aim(std::span<const int> outcomes, int outcome, std::span<const float> expected, BitSpan region) {
  region_.assign(region.begin(), region.end());
  forEachPoint(region, [&](int point) { evidence_[point] = {outcomes[point] == outcome, expected[point]}; });
}

// Gradient-based sampling, as for boosted trees (Ibragimov and Gusev, 2019), with a systematic draw.
void Breeder::aimAtSample(std::span<const int> outcomes, int outcome, std::span<const float> expected, BitSpan region) {
  const auto surpriseAt = [&](int point) { return outcomes[point] == outcome ? 1 - expected[point] : expected[point]; };
  float surprise = 0;
  forEachPoint(region, [&](int point) { surprise += surpriseAt(point); });
  const auto rate = static_cast<float>(std::min(kMostOversampling, kSampleSize / (surprise + 1)));
  region_.assign(region.size(), 0);
  auto due = static_cast<float>(random_.uniform());
  forEachPoint(region, [&](int point) {
    const float share = std::clamp(rate * surpriseAt(point), kLeastSampledShare, 1.0F);
    due += share;
    if (due < 1) return;
    due -= 1;
    region_[point / kWordBits] |= Word{1} << point % kWordBits;
    evidence_[point] = {outcomes[point] == outcome, expected[point], static_cast<int>(1 / share + random_.uniform())};
  });
}

const Bits& Breeder::select(const Conjunction& tests) {
  selected_ = region_;
  for (const PoolTest test : tests) keepOnly(selected_, pool_.holds(test));
  return selected_;
}

Evidence Breeder::evidenceFor(const Conjunction& tests) {
  Evidence total;
  forEachPoint(select(tests), [&](int point) { total += evidence_[point]; });
  return total;
}

// The binomial likelihood ratio, with a ln(a/b) - a + b taken as 1.5 (a - b)^2 / (a + 2b) to spare the logarithms.
inline Breeder::Ratio Breeder::gainOf(Evidence evidence) const {
  const double excess = evidence.came() - evidence.expected();
  if (excess <= 0 && !seeksShortfall_) return {};
  const double mass = evidence.came() + 2 * evidence.expected() + 0.5, rest = 3 * evidence.count() + 1 - mass;
  return {1.5 * excess * excess * (mass + rest), mass * rest};
}

double Breeder::fitnessOf(const Conjunction& tests, Evidence evidence) const {
  double cost = 0;
  for (const PoolTest test : tests) cost += pool_.costOf(test);
  return gainOf(evidence).value() - costWeight_ * cost;
}

void Breeder::offerTests(int quantity, double cost, Evidence total, Offer& best) {
  const PoolQuantity& measured = pool_.quantities[quantity];
  const Scale& scale = measured.scale;
  const int binCount = scale.binCount();
  std::fill_n(histogram_.begin(), binCount, Evidence());
  const std::uint8_t* bins = measured.bins.data();
  const int* points = selectedPoints_.data();
  const Evidence* evidence = selectedEvidence_.data();
  for (int at = 0, count = selectedCount_; at < count; ++at) histogram_[bins[points[at]]] += evidence[at];

  const auto offer = [&](int bin, TestForm form, Evidence part) {
    const double price = costWeight_ * (cost + measured.costOf(form));
    const Ratio gain = gainOf(part);
    if (gain.numerator <= (best.gain + price) * gain.denominator) return;
    best = {gain.value() - price, {static_cast<std::uint16_t>(quantity), static_cast<std::uint8_t>(bin), form}, part};
  };
  Evidence below;
  for (int bin = 1, previous = 0; bin < binCount; ++bin) {
    if (histogram_[bin].isEmpty()) continue;
    if (!scale.values.empty()) {
      offer(bin, TestForm::equals, histogram_[bin]);
      offer(bin, TestForm::differs, total - histogram_[bin]);
    }
    if (scale.isOrdinal && previous > 0) {
      // Where the bins between are empty, the cut goes halfway.
      offer((previous + bin - 1) / 2, TestForm::atMost, below);
      offer((previous + bin - 1) / 2, TestForm::above, total - histogram_[0] - below);
    }
    below += histogram_[bin];
    previous = bin;
  }
}

Evidence Breeder::grow(Conjunction& tests, std::span<const int> familiar, int tries, bool isSystematic) {
  Evidence total, wanted;
  int count = 0;
  forEachPoint(select(tests), [&](int point) {
    selectedPoints_[count] = point;
    total += selectedEvidence_[count++] = evidence_[point];
    wanted += evidence_[point].came() > 0 ? evidence_[point] : Evidence();
  });
  if (!hasRoom(tests)) return total;
  selectedCount_ = count;
  const double before = gainOf(total).value();
  Offer best{before, {}, total};
  // No test gains more than one that keeps just the points where the outcome came.
  const double ceiling = seeksShortfall_ ? kInfinity : gainOf(wanted).value();
  const auto offer = [&](int quantity, double cost) {
    if (ceiling - costWeight_ * cost > best.gain) offerTests(quantity, cost, total, best);
  };
  for (const int quantity : familiar) {
    offer(quantity, seeksShortfall_ ? pool_.quantities[quantity].phrase.cost : kFamiliarCost);
  }
  for (int at = 0; at < std::min<int>(tries, pool_.quantities.size()); ++at) {
    const int quantity = isSystematic ? at : randomQuantity();
    offer(quantity, pool_.quantities[quantity].phrase.cost);
  }
  if (best.gain > before) tests.add(best.test);
  return best.evidence;
}

int Breeder::randomQuantity() {
  const double draw = random_.uniform();
  return static_cast<int>(draw * draw * (0.3 + 0.7 * draw) * static_cast<double>(pool_.quantities.size()));
}

void Breeder::addTrueAt(Conjunction& tests, int quantity, int point) {
  const int bin = pool_.quantities[quantity].bins[point];
  const int cuts = static_cast<int>(pool_.quantities[quantity].scale.cuts.size());
  std::optional<PoolTest> test = pool_.testFor(quantity, bin);
  if (bin > 0 && cuts > 0 && (!test || random_.chance(0.5))) {
    const auto cut = static_cast<std::uint8_t>(random_.between(1, cuts));
    test = {static_cast<std::uint16_t>(quantity), cut, bin <= cut ? TestForm::atMost : TestForm::above};
  }
  if (test && hasRoom(tests)) tests.add(*test);
}

}  // namespace tempolearn::rules
