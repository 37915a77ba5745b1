// Who answers whom, and how fast: lag-sequential analysis (Bakeman and Quera, 2011), in time or by events.
//
// A target answers a given interval if it starts no earlier than that one's end, and is the first of its action to do
// so. It answers only the latest interval of the given action, so each response is counted once.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tempolearn/common/job.h"
#include "tempolearn/evaluation/significance.h"
#include "tempolearn/findings/null_model.h"

namespace tempolearn {

TEMPOLEARN_ENUM(LatencyOrigin, end, start)

struct ResponseOptions {
  std::optional<double> window;
  bool next = false;
  LatencyOrigin from = LatencyOrigin::end;
  std::vector<std::string> given, target;
  std::optional<int> copies;
  bool keepScheme = true;
  int seed = 1;

  OptionTable table();
};

/// Of the time from a given interval to its response.
struct Latency {
  /// `low` is the shortest and `high` the longest.
  double median = 0, low = 0, high = 0;
  TEMPOLEARN_FIELDS(median, low, high)
};

/// How often one action was answered by another, in some of the recordings.
struct ResponseTally {
  /// The given action's intervals, and how many of them were answered.
  int opportunities = 0, count = 0;
  /// The mean count in the copies.
  double expected = 0;
  /// Of count / opportunities.
  ConfidenceInterval probabilityInterval;
  std::optional<Latency> latency;
  TEMPOLEARN_FIELDS(opportunities, count, expected, probabilityInterval, latency)
};

struct CoreResponsePair {
  int given = 0, target = 0;
  ResponseTally all;
  /// Yule's Q.
  double q = 0;
  ConfidenceInterval qInterval;
  double score = 0, p = 1;
  /// In rising order.
  std::vector<double> latencies;
  /// Both only where the data has two labels or more.
  std::vector<ResponseTally> byLabel;
  std::optional<double> differenceP;
  TEMPOLEARN_FIELDS(given, target, all, q, qInterval, score, p, latencies, byLabel, differenceP)
};

struct ResponseSummary {
  int pairCount = 0, copies = 0;
  NullSummary nullModel;
  TEMPOLEARN_FIELDS(pairCount, copies, nullModel)
};

/// It can be large, so it crosses to JavaScript a pair at a time.
struct CoreResponses {
  /// The most surprising first. Pairs that neither the data nor any copy has are left out.
  std::vector<CoreResponsePair> pairs;
  int copies = 0;
  NullSummary nullModel;

  ResponseSummary summary() const { return {static_cast<int>(pairs.size()), copies, nullModel}; }
  const CoreResponsePair& pair(int index) const { return pairs[index]; }
};

Job<CoreResponses> findResponses(const Dataset& dataset, ResponseOptions options);

}  // namespace tempolearn
