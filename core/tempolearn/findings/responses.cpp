#include "tempolearn/findings/responses.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <set>

#include "tempolearn/common/error.h"
#include "tempolearn/common/order.h"
#include "tempolearn/findings/excess_test.h"
#include "tempolearn/findings/max_test.h"
#include "tempolearn/findings/response_scan.h"

namespace tempolearn {
namespace {

// Intervals × copies, unless the user sets the copies.
constexpr double kResponseWork = 2e6;
// In the table of pairs, and in what is kept for all the pairs that occur.
constexpr double kMostResponseCells = 5e7;

/// For each action, its place among those named or -1. No name means all, and a tier's name means its values.
std::vector<int> placesOfActions(const Dataset& dataset, const std::vector<std::string>& names, const char* option) {
  std::vector<int> places(dataset.actions.size(), names.empty() ? 0 : -1);
  for (const std::string& name : names) {
    bool isKnown = false;
    for (std::size_t action = 0; action < places.size(); ++action) {
      if (dataset.actions[action] != name && !dataset.actions[action].starts_with(name + ": ")) continue;
      places[action] = 0;
      isKnown = true;
    }
    if (!isKnown)
      fail(ErrorCode::invalidOption, "Option ", option, " names \"", name, "\", which is not an action in the data.");
  }
  for (int count = 0; int& place : places) place = place < 0 ? -1 : count++;
  return places;
}

void requireResponseCells(double cells) {
  if (cells <= kMostResponseCells) return;
  fail(ErrorCode::tooLarge,
       "There are too many pairs of actions to test. Name some actions with option given or target, or lower option "
       "copies.");
}

ResponseTally tallyOf(int opportunities, double expected, std::vector<double> latencies) {
  const int count = static_cast<int>(latencies.size());
  ResponseTally tally{opportunities, count, expected,
                      opportunities > 0 ? proportionInterval(count, opportunities) : ConfidenceInterval{0, 1}};
  std::ranges::sort(latencies);
  if (count > 0) {
    tally.latency = {std::midpoint(latencies[(count - 1) / 2], latencies[count / 2]), latencies.front(),
                     latencies.back()};
  }
  return tally;
}

/// Yule's Q of a table of two by two, with Woolf's interval. `a` and `d` are the cells that speak for the association.
void setYulesQ(CoreResponsePair& pair, double a, double b, double c, double d, bool isBaselineExact) {
  pair.q = a * d + b * c > 0 ? (a * d - b * c) / (a * d + b * c) : 0;
  // Half an event in each cell keeps the odds finite.
  const double half = a * b * c * d > 0 ? 0 : 0.5;
  const double logOdds = std::log((a + half) * (d + half) / ((b + half) * (c + half)));
  const double baseline = isBaselineExact ? 0 : 1 / (c + half) + 1 / (d + half);
  const double reach = 1.96 * std::sqrt(1 / (a + half) + 1 / (b + half) + baseline);
  pair.qInterval = {std::min(pair.q, std::tanh((logOdds - reach) / 2)),
                    std::max(pair.q, std::tanh((logOdds + reach) / 2))};
}

class ResponseTest {
 public:
  ResponseTest(const Dataset& dataset, const ResponseOptions& options)
      : dataset_(dataset),
        options_(options),
        isNext_(options.next || !options.window),
        givenPlaces_(placesOfActions(dataset, options.given, "given")),
        targetPlaces_(placesOfActions(dataset, options.target, "target")),
        model_(dataset, {.keepScheme = options.keepScheme, .window = options.window.value_or(0), .seed = options.seed}),
        data_(model_.data()),
        scan_(static_cast<int>(dataset.actions.size()), isNext_),
        intervalsOf_(dataset.actions.size()) {
    const double hundreds = std::clamp(kResponseWork / std::max(1, data_.size()) / 100, 1.0, 10.0);
    copies_ = options.copies.value_or(100 * static_cast<int>(hundreds) - 1);
    targetCount_ = targetPlaces_.empty() ? 0 : std::ranges::max(targetPlaces_) + 1;
    const double cells = givenPlaces_.empty() ? 0 : (std::ranges::max(givenPlaces_) + 1.0) * targetCount_;
    requireResponseCells(cells);
    rowOfCell_.assign(static_cast<std::size_t>(cells), -1);
    std::set<int> labels(dataset.label.begin(), dataset.label.end());
    labels.erase(-1);
    labelCount_ = static_cast<int>(labels.size());
    if (labelCount_ > 1) cases_.emplace(dataset);
    for (int at = 0; at < data_.size(); ++at) intervalsOf_[data_.actionOf(at)].push_back(data_.timeline.recording[at]);
  }

  Job<> count() {
    forEachResponse({},
                    [&](Row& row, int recording, double latency) { row.responses.push_back({recording, latency}); });
    if (isNext_ && model_.scheme().streams.size() == 1) countTransitions();
    for (int copy = 0; copy <= copies_; ++copy) {
      for (const CopyKind kind : kCopyKinds) {
        if (model_.needs(kind)) countIn(kind, copy);
      }
      co_yield Progress{"testing", 1.0 * copy / copies_};
    }
  }

  CoreResponses result() {
    MaxTest test(copies_);
    std::vector<Deviation> deviations;
    std::vector<double> weakness;
    for (const Row& row : rows_) {
      // What the copies keep is just as expected.
      deviations.push_back(row.kind ? test.add(row.counts, row.counts)
                                    : Deviation{static_cast<double>(row.responses.size())});
      weakness.push_back(deviations.back().strength > 0 ? -deviations.back().strength
                                                        : 1 / (1 + std::abs(deviations.back().score)));
    }
    CoreResponses found{.copies = copies_, .nullModel = model_.summary()};
    const auto tested =
        static_cast<double>(std::ranges::count_if(rows_, [](const Row& row) { return row.kind.has_value(); }));
    for (const int at : ascendingOrder(weakness)) {
      if (rows_[at].responses.empty() && deviations[at].expected == 0) continue;
      CoreResponsePair& pair = found.pairs.emplace_back(describe(rows_[at], deviations[at]));
      pair.p = test.pOf(deviations[at].strength);
      if (!cases_) continue;
      pair.byLabel = talliesByLabel(rows_[at]);
      pair.differenceP = std::min(1.0, differenceP(rows_[at]) * std::max(1.0, tested));
    }
    return found;
  }

 private:
  struct Response {
    int recording;
    double latency;
  };
  /// A case's count in the copy at hand, and the sums of its counts and their squares in those before.
  struct CaseCounts {
    float now = 0, sum = 0, squares = 0;
  };
  struct Row {
    int given, target;
    std::optional<CopyKind> kind;
    /// In each copy.
    std::vector<float> counts;
    std::vector<CaseCounts> cases;
    /// In the data.
    std::vector<Response> responses;
  };

  Row& rowFor(int given, int target) {
    int& index = rowOfCell_[static_cast<std::size_t>(givenPlaces_[given]) * targetCount_ + targetPlaces_[target]];
    if (index >= 0) return rows_[index];
    index = static_cast<int>(rows_.size());
    const int caseCount = cases_ ? cases_->count() : 0;
    requireResponseCells((index + 1.0) * (copies_ + 3.0 * caseCount));
    const std::array actions = {given, target};
    return rows_.emplace_back(Row{given, target, model_.kindFor(actions), std::vector<float>(copies_ + 1),
                                  std::vector<CaseCounts>(caseCount)});
  }

  /// Calls `visit(recording, given, target, latency)`. Without shifts, the times are the data's own.
  template <class Visit>
  void scanAll(std::span<const double> shifts, const Visit& visit) {
    const Timeline& timeline = data_.timeline;
    for (int recording = 0; recording < timeline.recordingCount(); ++recording) {
      events_.clear();
      for (int at = timeline.offsets[recording]; at < timeline.offsets[recording + 1]; ++at) {
        const TimeSpan ticks = shifts.empty() ? timeline.ticks[at] : data_.ticksAfter(at, shifts[at]);
        events_.push_back(
            {ticks.start, options_.from == LatencyOrigin::end ? ticks.end : ticks.start, timeline.action[at]});
      }
      const Clock& clock = timeline.clocks[recording];
      const double window = options_.window.value_or(kInfinity) * clock.ticksPerUnit;
      scan_.scan(events_, window + clock.rounding(window), [&](int given, int target, double latency) {
        visit(recording, given, target, latency / clock.ticksPerUnit);
      });
    }
  }

  template <class Visit>
  void forEachResponse(std::span<const double> shifts, const Visit& visit) {
    scanAll(shifts, [&](int recording, int given, int target, double latency) {
      if (givenPlaces_[given] >= 0 && targetPlaces_[target] >= 0) visit(rowFor(given, target), recording, latency);
    });
  }

  void countTransitions() {
    leaving_.resize(dataset_.actions.size());
    entering_.resize(dataset_.actions.size());
    scanAll({}, [&](int /*recording*/, int given, int target, double /*latency*/) {
      ++leaving_[given];
      ++entering_[target];
      ++transitions_;
    });
  }

  void countIn(CopyKind kind, int copy) {
    std::vector<CaseCounts*> touched;
    forEachResponse(model_.shifts(kind, copy), [&](Row& row, int recording, double /*latency*/) {
      if (row.kind != kind) return;
      ++row.counts[copy];
      const int index = cases_ && copy > 0 ? cases_->caseOf[recording] : -1;
      if (index >= 0 && row.cases[index].now++ == 0) touched.push_back(&row.cases[index]);
    });
    for (CaseCounts* counts : touched)
      *counts = {0, counts->sum + counts->now, counts->squares + counts->now * counts->now};
  }

  CoreResponsePair describe(const Row& row, const Deviation& deviation) const {
    CoreResponsePair pair{.given = row.given, .target = row.target, .score = deviation.score};
    for (const Response& response : row.responses) pair.latencies.push_back(response.latency);
    std::ranges::sort(pair.latencies);
    pair.all = tallyOf(static_cast<int>(intervalsOf_[row.given].size()), deviation.expected, pair.latencies);
    const double count = pair.all.count;
    if (transitions_ == 0 || !row.kind || dataset_.recordingCount() > 1) {
      // Against chance. Recordings that differ in their actions would bias one table of them all.
      const double opportunities = pair.all.opportunities;
      setYulesQ(pair, count, opportunities - count, deviation.expected, opportunities - deviation.expected, true);
      return pair;
    }
    // The textbook's table, given or not by target or not, without the events that the target could not have followed.
    const std::vector<int>& banned = model_.scheme().streams[0].neverRecur;
    const bool isBanned = row.given != row.target && std::ranges::binary_search(banned, row.target);
    const double afterOthers = entering_[row.target] - count;
    const double others = transitions_ - leaving_[row.given] - (isBanned ? leaving_[row.target] : 0);
    setYulesQ(pair, count, leaving_[row.given] - count, afterOthers, std::max(0.0, others - afterOthers), false);
    return pair;
  }

  /// For each case, from a list of recordings.
  template <class Items, class Recording = std::identity>
  std::vector<double> countsByCase(const Items& items, Recording recordingOf = {}) const {
    std::vector<double> counts(cases_->count());
    for (const auto& item : items) {
      if (const int index = cases_->caseOf[std::invoke(recordingOf, item)]; index >= 0) ++counts[index];
    }
    return counts;
  }

  std::vector<ResponseTally> talliesByLabel(const Row& row) const {
    const std::size_t labels = dataset_.labels.size();
    std::vector<std::vector<double>> latencies(labels);
    std::vector<double> expected(labels), opportunities(labels);
    for (const auto [recording, latency] : row.responses) {
      if (dataset_.label[recording] >= 0) latencies[dataset_.label[recording]].push_back(latency);
    }
    const std::vector<double> givens = countsByCase(intervalsOf_[row.given]);
    for (int index = 0; index < cases_->count(); ++index) {
      opportunities[cases_->labels[index]] += givens[index];
      expected[cases_->labels[index]] += 1.0 * row.cases[index].sum / copies_;
    }
    std::vector<ResponseTally> tallies;
    for (std::size_t label = 0; label < labels; ++label) {
      const auto count = static_cast<double>(latencies[label].size());
      tallies.push_back(tallyOf(static_cast<int>(opportunities[label]), row.kind ? expected[label] : count,
                                std::move(latencies[label])));
    }
    return tallies;
  }

  /// Corrected for the labels, but not for the pairs.
  double differenceP(const Row& row) const {
    if (!row.kind) return 1;
    const std::vector<double> givens = countsByCase(intervalsOf_[row.given]);
    Excess excess{countsByCase(row.responses, &Response::recording),
                  {},
                  {givens, countsByCase(intervalsOf_[row.target]), givens, givens}};
    double totalExpected = 0;
    for (int index = 0; index < cases_->count(); ++index) {
      const double mean = 1.0 * row.cases[index].sum / copies_;
      totalExpected += mean;
      excess.values[index] -= mean;
      excess.variances.push_back(std::max(0.0, 1.0 * row.cases[index].squares / copies_ - mean * mean));
      // The last two scales are what chance answers, and what it leaves to be answered.
      excess.scales[2][index] = mean;
      excess.scales[3][index] -= mean;
      if (givens[index] > 0 && excess.scales[1][index] > 0) continue;
      for (std::vector<double>& scale : excess.scales) scale[index] = 0;
    }
    if (totalExpected == 0) return 1;
    double least = 1;
    for (int label = 0; label < cases_->sizes.size(); ++label) {
      if (cases_->sizes[label] > 0) least = std::min(least, excessDifferenceP(*cases_, label, excess));
    }
    return least * (labelCount_ > 2 ? labelCount_ : 1);
  }

  const Dataset& dataset_;
  const ResponseOptions& options_;
  bool isNext_;
  std::vector<int> givenPlaces_, targetPlaces_;
  NullModel model_;
  const GriddedTimeline& data_;
  ResponseScan scan_;
  std::vector<ResponseScan::Event> events_;
  /// For each action, the recording of each of its intervals.
  std::vector<std::vector<int>> intervalsOf_;
  int copies_, targetCount_, labelCount_;
  std::optional<Cases> cases_;
  /// Given × target.
  std::vector<int> rowOfCell_;
  std::vector<Row> rows_;
  /// Where the data is one sequence of events: the margins of its table of transitions.
  std::vector<double> leaving_, entering_;
  double transitions_ = 0;
};

}  // namespace

OptionTable ResponseOptions::table() {
  return {
      {"window", &window,
       "The longest latency that counts, in the data's unit of time (seconds for dates). Unset, a response is the next "
       "thing to start, however late.",
       Range::above(0).orInfinity()},
      {"next", &next, "With a window too, count only the next thing to start."},
      {"from", choice(from), "The point of the given interval from which responses are awaited and timed."},
      {"given", &given, "The actions that may be answered. Unset, all."},
      {"target", &target, "The actions that may answer. Unset, all."},
      {"copies", &copies,
       "How many copies the null model makes. No p-value is below 1 / (copies + 1). Unset, it is from 99 for large "
       "data to 999 for small.",
       Range::between(19, 99999)},
      keepSchemeOption(keepScheme),
      seedOption(seed),
  };
}

Job<CoreResponses> findResponses(const Dataset& dataset, ResponseOptions options) {
  validate(options);
  ResponseTest test(dataset, options);
  co_await test.count();
  co_return test.result();
}

}  // namespace tempolearn
