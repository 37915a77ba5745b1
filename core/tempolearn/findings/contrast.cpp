#include "tempolearn/findings/contrast.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>

#include "tempolearn/common/pace.h"
#include "tempolearn/data/sorting.h"
#include "tempolearn/findings/arrangement.h"
#include "tempolearn/findings/cases.h"
#include "tempolearn/patterns/features.h"

namespace tempolearn {
namespace {

constexpr int kShufflesAtOnce = 100;
/// Cases of patterns × shuffles, unless the user sets the shuffles.
constexpr double kShufflingWork = 2e8;
/// Where exposure is matched: the share of the risk of a false finding that the test on the whole recordings gets.
constexpr double kPresenceRisk = 0.2;
/// A pattern that is further than this from differing at all is not tested for its arrangement.
constexpr double kLargestArrangedP = 0.25;

/// The terms of a cut's gain. They are in fixed point, so that equal gains are equal whatever the order of summing.
struct GainTerms {
  /// A label's term changes by steps[first[label] + n] when its case n + 1 reaches the cut.
  std::vector<int> first, steps;
  /// To be taken from the labels' terms, by how many cases reach the cut.
  std::vector<int> whole;

  static double scaleFor(const Cases& cases) { return 0x1p30 / cases.count(); }

  explicit GainTerms(const Cases& cases) {
    const auto term = [&](int part, int size) {
      return static_cast<int>(-scaleFor(cases) * entropyOfSplit(part, size));
    };
    for (const int size : cases.sizes) {
      first.push_back(static_cast<int>(steps.size()));
      for (int part = 0; part < size; ++part) steps.push_back(term(part + 1, size) - term(part, size));
    }
    for (int part = 0; part <= cases.count(); ++part) whole.push_back(term(part, cases.count()));
  }
};

/// For each pattern, the cases that have it, by falling support.
class Rankings {
 public:
  struct Entry {
    unsigned index : 31;
    /// Whether the next case has less support.
    unsigned isCut : 1;
  };

  explicit Rankings(const Cases& cases) : cases_(cases), supportOfCase_(cases.count()) {}

  /// Ranks the cases by the next row of patterns × recordings.
  void add(const SparseMatrix& supports) {
    latest_.clear();
    for (int at = supports.offsets[ends_.size() - 1]; at < supports.offsets[ends_.size()]; ++at) {
      const int index = cases_.caseOf[supports.indices[at]];
      if (index < 0) continue;
      if (supportOfCase_[index] == 0) latest_.push_back({0, index});
      supportOfCase_[index] += supports.values[at];
    }
    // Plain numbers sort faster than records, so each carries its place in its last bits.
    mask_ = std::bit_ceil(latest_.size()) - 1;
    keys_.resize(latest_.size());
    for (std::uint64_t place = 0; auto& [support, index] : latest_) {
      support = std::exchange(supportOfCase_[index], 0) / cases_.recordings[index];
      keys_[place] = std::bit_cast<double>((std::bit_cast<std::uint64_t>(support) & ~mask_) | place);
      ++place;
    }
    std::ranges::sort(keys_, std::greater());
    for (std::size_t at = 0; at < keys_.size(); ++at) {
      // Supports that differ only by rounding are one value.
      const bool isTied = at + 1 < keys_.size() && Thresholds{latestSupport(at)}.isReachedBy(latestSupport(at + 1));
      entries_.push_back({static_cast<unsigned>(ranked(at).index), !isTied});
    }
    ends_.push_back(entries_.size());
  }

  double latestSupport(std::size_t place) const { return ranked(place).support; }
  std::span<const Entry> of(int pattern) const {
    return {entries_.data() + ends_[pattern], entries_.data() + ends_[pattern + 1]};
  }
  std::size_t entryCount() const { return entries_.size(); }

 private:
  struct Ranked {
    double support;
    int index;
  };

  const Ranked& ranked(std::size_t place) const { return latest_[std::bit_cast<std::uint64_t>(keys_[place]) & mask_]; }

  const Cases& cases_;
  std::uint64_t mask_ = 0;
  std::vector<double> supportOfCase_, keys_;
  std::vector<Ranked> latest_;
  std::vector<Entry> entries_;
  std::vector<std::size_t> ends_ = {0};
};

/// The gains of one ranking under several labellings at once, which keeps the processor busier than one at a time.
class GainMeter {
 public:
  GainMeter(const GainTerms& terms, const std::vector<std::vector<int>>& labellings)
      : terms_(terms), lanes_(static_cast<int>(labellings.size())), cells_(lanes_ * labellings[0].size()) {
    for (int lane = 0; lane < lanes_; ++lane) {
      for (int index = 0; index < labellings[lane].size(); ++index) {
        cells_[index * lanes_ + lane] = static_cast<int>(firstSteps_.size()) + labellings[lane][index];
      }
      firstSteps_.insert(firstSteps_.end(), terms.first.begin(), terms.first.end());
    }
  }

  /// Calls `atCut` with the number of cases that reach each cut, and the sum of the labels' terms in each labelling.
  template <class AtCut>
  void measure(std::span<const Rankings::Entry> ranking, const AtCut& atCut) {
    nextSteps_ = firstSteps_;
    sums_.assign(lanes_, 0);
    const int lanes = lanes_;
    const int* steps = terms_.steps.data();
    int* nextSteps = nextSteps_.data();
    int* sums = sums_.data();
    for (int place = 0; place < ranking.size(); ++place) {
      const int* cells = cells_.data() + ranking[place].index * lanes;
#pragma GCC unroll 4
      for (int lane = 0; lane < lanes; ++lane) sums[lane] += steps[nextSteps[cells[lane]]++];
      if (ranking[place].isCut) atCut(place + 1, sums);
    }
  }

 private:
  const GainTerms& terms_;
  int lanes_;
  /// Cases × labellings: where the case's label is in `nextSteps_`, which is labellings × labels.
  std::vector<int> cells_;
  std::vector<int> firstSteps_, nextSteps_, sums_;
};

/// By the phi coefficient. Of two labels, one's lack is the other's excess, and the excess is named.
int labelSetApart(std::span<const int> reaching, const Cases& cases) {
  const double total = cases.count();
  const double allReaching = std::accumulate(reaching.begin(), reaching.end(), 0.0);
  int best = 0;
  std::pair<double, double> bestScore = {-1, 0};
  for (int label = 0; label < reaching.size(); ++label) {
    const double size = cases.sizes[label];
    if (size == 0) continue;
    const double excess = reaching[label] * total - allReaching * size;
    const std::pair score = {excess * excess / (size * (total - size)), excess};
    if (score <= bestScore) continue;
    bestScore = score;
    best = label;
  }
  return best;
}

class ContrastTest {
 public:
  ContrastTest(const Cases& cases, Contrasts& found) : cases_(cases), found_(found), terms_(cases), rankings_(cases) {}

  /// Finds each pattern's best cut.
  Job<> rank(const FeatureExtractor& extractor, const Dataset& dataset) {
    const SparseMatrix supports = transposed(co_await extractor.extract(dataset).within(0, 0.5));
    GainMeter meter(terms_, {cases_.labels});
    std::vector<int> reaching;
    for (int pattern = 0; pattern < supports.rows(); ++pattern) {
      rankings_.add(supports);
      const std::span<const Rankings::Entry> ranking = rankings_.of(pattern);
      int gain = 0, bestCount = 0;
      meter.measure(ranking, [&](int count, const int* sums) {
        if (bestCount > 0 && sums[0] - terms_.whole[count] <= gain) return;
        gain = sums[0] - terms_.whole[count];
        bestCount = count;
      });
      reaching.assign(cases_.sizes.size(), 0);
      for (const Rankings::Entry entry : ranking.first(bestCount)) ++reaching[cases_.labels[entry.index]];
      losses_.push_back(-std::max(0, gain));
      found_.cut.push_back(bestCount > 0 ? rankings_.latestSupport(bestCount - 1) : 1);
      leastSupports_.push_back(ranking.empty() ? 1 : rankings_.latestSupport(ranking.size() - 1));
      found_.label.push_back(labelSetApart(reaching, cases_));
      found_.reaching.insert(found_.reaching.end(), reaching.begin(), reaching.end());
      if (pace_.isDueAfter(50 * workOf(pattern))) co_yield Progress{"testing", 0.5 + 0.5 * pattern / supports.rows()};
    }
    found_.order = ascendingOrder(losses_);
  }

  /// Finds the p-values.
  Job<> shuffle(const ContrastOptions& options) {
    const int patterns = static_cast<int>(losses_.size());
    const double work = static_cast<double>(rankings_.entryCount()) + 10.0 * (patterns + cases_.count());
    const int batches = static_cast<int>(std::clamp(kShufflingWork / work / kShufflesAtOnce, 1.0, 100.0));
    const int shuffles = found_.shuffles = options.shuffles.value_or(batches * kShufflesAtOnce - 1);
    Random random(options.seed);
    std::vector<int> matched(patterns);
    for (int done = 0; done < shuffles; done += kShufflesAtOnce) {
      const int lanes = std::min(kShufflesAtOnce, shuffles - done);
      std::vector<std::vector<int>> labellings(lanes);
      for (std::vector<int>& labels : labellings) labels = cases_.shuffledLabels(random);
      GainMeter meter(terms_, labellings);
      std::vector<int> highest(lanes);
      for (int place = patterns - 1; place >= 0; --place) {
        const int pattern = found_.order[place];
        meter.measure(rankings_.of(pattern), [&, lanes](int count, const int* sums) {
          const int whole = terms_.whole[count];
          for (int lane = 0; lane < lanes; ++lane) highest[lane] = std::max(highest[lane], sums[lane] - whole);
        });
        for (const int gain : highest) matched[pattern] += gain >= -losses_[pattern];
        if (pace_.isDueAfter(lanes * workOf(pattern))) {
          co_yield Progress{"testing", (done + lanes * (1 - 1.0 * place / patterns)) / shuffles};
        }
      }
    }

    found_.adjustedP.resize(patterns);
    double p = 0;
    for (const int pattern : found_.order) {
      found_.adjustedP[pattern] = p = std::max(p, (1.0 + matched[pattern]) / (1 + shuffles));
    }
  }

  /// Brings in what matching left out. A difference must hold in the whole recordings too. And as matching cuts off
  /// what happens late, a pattern's presence in them may speak for it instead.
  Job<> weighWhole(const Dataset& dataset, const ContrastTest& whole) {
    const Cases& cases = whole.cases_;
    const PresenceTest test(dataset, cases, static_cast<int>(found_.mined.countBySize.size()));
    const std::size_t labels = cases.sizes.size();
    const int patterns = static_cast<int>(losses_.size());
    const double tests = static_cast<double>(labels) * patterns / kPresenceRisk;
    std::vector<int> having;
    for (int pattern = 0; pattern < patterns; ++pattern) {
      having.assign(labels, 0);
      for (const Rankings::Entry entry : whole.rankings_.of(pattern)) ++having[cases.labels[entry.index]];
      const auto [label, gain] = test.test(having, found_.mined.space.patterns[pattern].size());
      const double presenceP = std::max(tests * std::exp(-gain), 1.0 / (1 + found_.shuffles));
      double& p = found_.adjustedP[pattern] =
          std::clamp(found_.adjustedP[pattern] / (1 - kPresenceRisk), whole.found_.adjustedP[pattern], 1.0);
      if (presenceP < p) {
        p = presenceP;
        losses_[pattern] = std::min(losses_[pattern], -gain * GainTerms::scaleFor(cases));
        found_.isOfWhole[pattern] = 1;
        found_.label[pattern] = label;
        found_.cut[pattern] = whole.leastSupports_[pattern];
        std::ranges::copy(having, &found_.reaching[pattern * labels]);
      }
      if (pace_.isDueAfter(50 * workOf(pattern))) co_yield Progress{"testing", 1.0 * pattern / patterns};
    }
    co_yield Progress{"testing", 1};
    sortBy(found_.order, [&](int pattern) { return losses_[pattern]; });
    sortBy(found_.order, [&](int pattern) { return found_.adjustedP[pattern]; });
  }

 private:
  double workOf(int pattern) const { return static_cast<double>(rankings_.of(pattern).size() + cases_.sizes.size()); }

  const Cases& cases_;
  Contrasts& found_;
  GainTerms terms_;
  Rankings rankings_;
  /// For each pattern, its gain negated, and its least support above 0.
  std::vector<double> losses_, leastSupports_;
  Pace pace_;
};

Job<> addArrangements(Contrasts& found, const Dataset& dataset, const Cases& cases, int seed) {
  std::vector<int> differing;
  for (int pattern = 0; pattern < found.adjustedP.size(); ++pattern) {
    if (found.adjustedP[pattern] <= kLargestArrangedP && found.mined.space.patterns[pattern].size() > 1)
      differing.push_back(pattern);
  }
  found.arrangementP = co_await testArrangements(dataset, cases, found.mined, differing, found.label, seed);
  std::ranges::transform(found.arrangementP, found.adjustedP, found.arrangementP.begin(), std::ranges::max);
}

}  // namespace

ConfidenceInterval shareDifferenceInterval(int count, int size, int otherCount, int otherSize) {
  const double share = 1.0 * count / size, other = 1.0 * otherCount / otherSize;
  const ConfidenceInterval first = proportionInterval(count, size), second = proportionInterval(otherCount, otherSize);
  return {share - other - std::hypot(share - first.low, second.high - other),
          share - other + std::hypot(first.high - share, other - second.low)};
}

OptionTable ContrastOptions::table() {
  return MiningOptions::table() +
         OptionTable{{"shuffles", &shuffles,
                      "How often to shuffle the labels. No p-value is below 1 / (shuffles + 1). Unset, it is from 99 "
                      "for large data to 9999 for small.",
                      Range::between(19, 999999)},
                     seedOption(seed)};
}

Job<Contrasts> findContrasts(const Dataset& dataset, ContrastOptions options) {
  validate(options);
  const Cases cases(dataset);
  Contrasts found{.mined = co_await minePatterns(dataset, options).within(0, 0.15), .sizes = cases.sizes};
  requirePatternsFit(1.0 * sizeof(int) * found.mined.space.patterns.count() * static_cast<double>(cases.sizes.size()),
                     options.maxMemory);
  co_yield Progress{"testing", 0.15};
  const std::optional<MatchedData> matched = matchExposure(dataset, cases, options.seed);
  co_yield Progress{"testing", 0.15};
  const FeatureExtractor extractor(found.mined.space);
  const Dataset& compared = matched ? matched->dataset : dataset;
  const Cases comparedCases(compared);
  ContrastTest test(comparedCases, found);
  co_await test.rank(extractor, compared).within(0.15, 0.3);
  co_await test.shuffle(options).within(0.3, matched ? 0.45 : 0.7);
  found.isOfWhole.resize(found.order.size());
  if (matched) {
    found.matching = matched->matching;
    Contrasts ofWhole;
    ContrastTest wholeTest(cases, ofWhole);
    co_await wholeTest.rank(extractor, dataset).within(0.45, 0.55);
    co_await wholeTest.shuffle(options).within(0.55, 0.65);
    co_await test.weighWhole(dataset, wholeTest).within(0.65, 0.7);
  }
  co_await addArrangements(found, dataset, cases, options.seed).within(0.7, 1);
  co_return found;
}

}  // namespace tempolearn
