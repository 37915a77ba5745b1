#include "tempolearn/findings/responses.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>

#include "tempolearn/common/error.h"
#include "tempolearn/common/lists.h"
#include "tempolearn/common/order.h"
#include "tempolearn/common/pace.h"
#include "tempolearn/findings/excess_test.h"
#include "tempolearn/findings/max_test.h"
#include "tempolearn/findings/response_scan.h"

namespace tempolearn {
namespace {

// Intervals × copies, unless the user sets the copies.
constexpr double kResponseWork = 2e6;
// Of four bytes each: in the table of pairs, and in what is kept and returned for all the pairs that occur.
constexpr double kMostResponseCells = 1e8;
constexpr double kCellsOfATally = 50;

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

/// Numbers the pairs of actions that were asked for.
class PairTable {
 public:
  PairTable(const Dataset& dataset, const ResponseOptions& options)
      : givens_(placesOfActions(dataset, options.given, "given")),
        targets_(placesOfActions(dataset, options.target, "target")),
        width_(targets_.size() - std::ranges::count(targets_, -1)) {
    const std::size_t height = givens_.size() - std::ranges::count(givens_, -1);
    requireResponseCells(static_cast<double>(height) * static_cast<double>(width_));
    rows_.assign(height * width_, -1);
  }

  /// The pair's number, which is -1 until it is set. Null if the pair was not asked for.
  int* rowOf(int given, int target) {
    return givens_[given] < 0 || targets_[target] < 0 ? nullptr : &rows_[givens_[given] * width_ + targets_[target]];
  }

 private:
  std::vector<int> givens_, targets_;
  std::size_t width_;
  std::vector<int> rows_;
};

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
  ResponseTest(const Dataset& dataset, const ResponseOptions& options, PairTable pairs, NullModel model)
      : dataset_(dataset),
        options_(options),
        isNext_(options.next || !options.window),
        pairs_(std::move(pairs)),
        model_(std::move(model)),
        data_(model_.data()),
        scan_(static_cast<int>(dataset.actions.size()), isNext_),
        intervalCounts_(dataset.actions.size()),
        scanOrder_(indicesBelow(dataset.recordingCount())) {
    const double hundreds = std::clamp(kResponseWork / std::max(1, data_.size()) / 100, 1.0, 10.0);
    copies_ = options.copies.value_or(100 * static_cast<int>(hundreds) - 1);
    for (const int action : data_.timeline.action) ++intervalCounts_[action];
    const auto [first, last] = std::pair(dataset.label.begin(), dataset.label.end());
    const auto labelled = std::find_if(first, last, [](int label) { return label >= 0; });
    if (std::none_of(labelled, last, [&](int label) { return label >= 0 && label != *labelled; })) return;
    scanOrder_ = cases_.emplace(dataset).recordingsInOrder();
    amounts_.emplace(data_.timeline, *cases_, std::vector<double>(dataset.recordingCount(), 1));
  }

  Job<> count() {
    const bool isOneSequence = isNext_ && model_.scheme().streams.size() == 1;
    leaving_.resize(intervalCounts_.size());
    entering_.resize(intervalCounts_.size());
    co_await scanAll({}, [&](int given, int target, double latency) {
      if (Row* row = rowFor(given, target))
        row->responses.push_back({recording_, latency / data_.timeline.clocks[recording_].ticksPerUnit});
      if (!isOneSequence) return;
      ++leaving_[given];
      ++entering_[target];
      ++transitions_;
    });
    for (int copy = 0; copy <= copies_; ++copy) {
      const double done = 1.0 * copy / copies_;
      for (const CopyKind kind : kCopyKinds) {
        if (model_.needs(kind)) co_await countIn(kind, copy).within(done, done);
      }
    }
  }

  Job<CoreResponses> result() {
    MaxTest test(copies_);
    std::vector<Deviation> deviations;
    std::vector<double> weakness;
    for (const Row& row : rows_) {
      // What the copies keep is just as expected.
      deviations.push_back(row.kind ? test.add(row.counts, row.counts)
                                    : Deviation{static_cast<double>(row.responses.size())});
      weakness.push_back(deviations.back().weakness());
      if (pace_.isDueAfter(10.0 * copies_)) co_yield Progress{"testing", 1};
    }
    CoreResponses found{.copies = copies_, .nullModel = model_.summary()};
    const auto tested =
        static_cast<double>(std::ranges::count_if(rows_, [](const Row& row) { return row.kind.has_value(); }));
    for (const int at : ascendingOrder(weakness)) {
      if (rows_[at].responses.empty() && deviations[at].expected == 0) continue;
      CoreResponsePair& pair = found.pairs.emplace_back(describe(rows_[at], deviations[at]));
      pair.p = test.pOf(deviations[at].strength);
      if (cases_) compareLabels(pair, rows_[at], tested);
      if (pace_.isDueAfter(1000 + 20.0 * static_cast<double>(rows_[at].cases.size() * pair.byLabel.size())))
        co_yield Progress{"testing", 1};
    }
    co_return found;
  }

 private:
  struct Response {
    int recording;
    double latency;
  };
  /// Over the copies, the sums of a case's counts and of their squares.
  struct CaseCounts {
    int index;
    float sum = 0, squares = 0;
  };
  struct Row {
    int given, target;
    std::optional<CopyKind> kind;
    /// In each copy.
    std::vector<float> counts;
    /// For the cases that have both actions, rising.
    std::vector<CaseCounts> cases;
    /// In the data.
    std::vector<Response> responses;
    /// In the copy at hand: the place in `cases` of the latest response, and that case's count so far.
    int place = 0;
    float inCase = 0;
  };

  /// Null if the pair was not asked for.
  Row* rowFor(int given, int target) {
    int* index = pairs_.rowOf(given, target);
    if (!index) return nullptr;
    if (*index >= 0) return &rows_[*index];
    *index = static_cast<int>(rows_.size());
    const std::array actions = {given, target};
    Row& row = rows_.emplace_back(Row{given, target, model_.kindFor(actions), std::vector<float>(copies_ + 1)});
    if (cases_) {
      const std::vector<int> indices = amounts_->inCasesWith(actions).cases;
      row.cases.resize(indices.size());
      std::ranges::transform(indices, row.cases.begin(), [](int each) { return CaseCounts{each}; });
      cells_ += 3.0 * static_cast<double>(indices.size()) + kCellsOfATally * cases_->usedLabels;
      work_ += static_cast<double>(amounts_->of(given).size() + amounts_->of(target).size());
    }
    requireResponseCells(cells_ += copies_ + kCellsOfATally);
    return &row;
  }

  /// Visits the responses of one `recording_` after another, with latencies in ticks. Without shifts, the times are the
  /// data's own.
  Job<> scanAll(std::vector<double> shifts, ResponseScan::Visitor visit) {
    const Timeline& timeline = data_.timeline;
    for (const int recording : scanOrder_) {
      recording_ = recording;
      if (pace_.isDueAfter(10 * std::exchange(work_, 0))) co_yield kPreparing;
      events_.clear();
      for (int at = timeline.offsets[recording]; at < timeline.offsets[recording + 1]; ++at) {
        const TimeSpan ticks = shifts.empty() ? timeline.ticks[at] : data_.ticksAfter(at, shifts[at]);
        events_.push_back(
            {ticks.start, options_.from == LatencyOrigin::end ? ticks.end : ticks.start, timeline.action[at]});
      }
      const Clock& clock = timeline.clocks[recording];
      const double window = options_.window.value_or(kInfinity) * clock.ticksPerUnit;
      scan_.scan(events_, window + clock.rounding(window), visit);
      work_ += 20.0 * static_cast<double>(events_.size());
    }
  }

  Job<> countIn(CopyKind kind, int copy) {
    return scanAll(model_.shifts(kind, copy), [this, kind, copy](int given, int target, double /*latency*/) {
      Row* row = rowFor(given, target);
      if (!row || row->kind != kind) return;
      if (row->counts[copy]++ == 0) {
        row->place = 0;
        row->inCase = 0;
      }
      const int index = cases_ && copy > 0 ? cases_->caseOf[recording_] : -1;
      if (index < 0) return;
      for (; row->cases[row->place].index < index; ++row->place) row->inCase = 0;
      CaseCounts& counts = row->cases[row->place];
      ++counts.sum;
      counts.squares += 2 * row->inCase++ + 1;
    });
  }

  CoreResponsePair describe(const Row& row, const Deviation& deviation) const {
    CoreResponsePair pair{.given = row.given, .target = row.target, .score = deviation.score};
    for (const Response& response : row.responses) pair.latencies.push_back(response.latency);
    std::ranges::sort(pair.latencies);
    pair.all = tallyOf(intervalCounts_[row.given], deviation.expected, pair.latencies);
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

  /// Sets the pair's tallies by label, and their p-value among this many pairs.
  void compareLabels(CoreResponsePair& pair, const Row& row, double pairs) const {
    const std::size_t labels = dataset_.labels.size();
    std::vector<std::vector<double>> latencies(labels);
    std::vector<double> expected(labels), opportunities(labels);
    for (const auto [index, count] : amounts_->of(row.given)) opportunities[cases_->labels[index]] += count;
    Excess excess = amounts_->inCasesWith(std::array{row.given, row.target});
    for (int place = 0; const auto [recording, latency] : row.responses) {
      if (dataset_.label[recording] < 0) continue;
      latencies[dataset_.label[recording]].push_back(latency);
      while (excess.cases[place] < cases_->caseOf[recording]) ++place;
      ++excess.values[place];
    }
    // Two more scales are what chance answers, and what it leaves to be answered.
    excess.scales.resize(4, std::vector(excess.scales[0]));
    std::vector<bool> isTested(labels);
    for (std::size_t at = 0; at < row.cases.size(); ++at) {
      const CaseCounts& counts = row.cases[at];
      const double mean = 1.0 * counts.sum / copies_;
      isTested[cases_->labels[counts.index]] = true;
      expected[cases_->labels[counts.index]] += mean;
      excess.values[at] -= mean;
      excess.variances[at] = std::max(0.0, 1.0 * counts.squares / copies_ - mean * mean);
      excess.scales[2][at] = mean;
      excess.scales[3][at] -= mean;
    }
    const bool isExpected = std::ranges::max(expected) > 0;
    double least = 1;
    for (int label = 0; label < labels; ++label) {
      const auto count = static_cast<double>(latencies[label].size());
      pair.byLabel.push_back(tallyOf(static_cast<int>(opportunities[label]), row.kind ? expected[label] : count,
                                     std::move(latencies[label])));
      if (isExpected && isTested[label])
        least = std::min(least, excessDifferenceP(*cases_, label, excess, pairs * cases_->waysToPickALabel()));
    }
    pair.differenceP = least;
  }

  const Dataset& dataset_;
  const ResponseOptions& options_;
  bool isNext_;
  PairTable pairs_;
  NullModel model_;
  const GriddedTimeline& data_;
  ResponseScan scan_;
  std::vector<ResponseScan::Event> events_;
  /// For each action.
  std::vector<int> intervalCounts_;
  /// The recordings, by case.
  std::vector<int> scanOrder_;
  int copies_, recording_ = 0;
  /// What is held so far, and what was done since the last recording.
  double cells_ = 0, work_ = 0;
  Pace pace_;
  /// Both only where the data has two labels or more.
  std::optional<Cases> cases_;
  std::optional<ActionAmounts> amounts_;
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
  const NullSettings settings{
      .keepScheme = options.keepScheme, .window = options.window.value_or(0), .seed = options.seed};
  PairTable pairs(dataset, options);
  NullModel model = co_await NullModel::fit(dataset, settings).within(0, 0);
  ResponseTest test(dataset, options, std::move(pairs), std::move(model));
  co_await test.count();
  co_return co_await test.result().within(1, 1);
}

}  // namespace tempolearn
