#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/common/random.h"
#include "tempolearn/sensing/signal_thresholds.h"

namespace tempolearn {
namespace {

/// One recording, sampled once in each unit of time. The series are called x, y and z.
SignalSet signalsOf(const std::vector<std::vector<double>>& columns) {
  SignalTable table{{.recordings = {"one"}}};
  for (const std::vector<double>& values : columns) {
    table.name.push_back(table.names.size());
    table.names.emplace_back(1, "xyz"[table.names.size()]);
    table.recording.push_back(0);
    for (int at = 0; at < values.size(); ++at) table.times.push_back(at);
    table.values.insert(table.values.end(), values.begin(), values.end());
    table.offsets.push_back(table.values.size());
  }
  return buildSignalSet(table);
}

IntervalTable cutBy(const SignalSet& signals, const SignalOptions& options) {
  return encodeSignals(signals, learnSignals(signals, options));
}

int countOfAction(const IntervalTable& table, const std::string& action) {
  return std::ranges::count_if(table.action, [&](int index) { return table.actions[index] == action; });
}

TEST(Signals, CoverEverySampleWithItsLevel) {
  Random random(1);
  std::vector<double> values(500);
  for (double& value : values) value = random.uniform();
  const IntervalTable table = cutBy(signalsOf({values}), {.thresholds = {0.7, 0.2}});
  int sample = 0;
  for (int at = 0; at < table.intervalCount(); ++at) {
    EXPECT_EQ(table.start[at], sample);
    for (; sample < table.end[at]; ++sample)
      EXPECT_EQ(table.action[at], (values[sample] >= 0.2) + (values[sample] >= 0.7));
  }
  EXPECT_EQ(sample, 500);
}

TEST(Signals, GiveAnIdleSensorOneIntervalForEachBurst) {
  for (const int seed : {1, 2, 3}) {
    Random random(seed);
    std::vector<double> normal(2000), oneSided(2000);
    for (int at = 0; at < normal.size(); ++at) {
      const double burst = at % 200 >= 100 && at % 200 < 110 ? 5 : 0;
      normal[at] = burst + 0.1 * random.normal();
      oneSided[at] = burst + random.uniform(0, 0.2);
    }
    const IntervalTable table = cutBy(signalsOf({normal, oneSided}), {.trends = true});
    for (const char* action : {"x high", "y high", "x rising"}) EXPECT_EQ(countOfAction(table, action), 10) << action;
  }
}

TEST(Signals, OfferTheMagnitudeOfSeveralAxes) {
  const SignalSet signals = signalsOf({{3, 0, -3, 0}, {4, 1, -4, 1}});
  const auto encodings = learnSignals(signals, {.magnitudes = {"x+y"}});
  EXPECT_EQ(seriesToCut(signals, encodings)[2][0].values, (std::vector<double>{5, 1, 5, 1}));
  EXPECT_EQ(countOfAction(encodeSignals(signals, encodings), "magnitude of x+y high"), 2);
  EXPECT_THROW(learnSignals(signals, {.magnitudes = {"x+w"}}), Error);
}

TEST(Signals, AreSmoothedAndStandardised) {
  const SignalSet signals = signalsOf({{0, 3, 0, 3, 6}});
  EXPECT_EQ(seriesToCut(signals, learnSignals(signals, {.smoothing = 2}))[0][0].values,
            (std::vector<double>{1.5, 1, 2, 3, 4.5}));
  const auto encodings = learnSignals(signals, {.standardize = true});
  const IntervalTable moved = encodeSignals(signalsOf({{100, 130, 100, 130, 160}}), encodings);
  EXPECT_EQ(moved.action, encodeSignals(signals, encodings).action);
  EXPECT_EQ(moved.intervalCount(), 5);
}

}  // namespace
}  // namespace tempolearn
