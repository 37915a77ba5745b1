#include "tempolearn/findings/contrast.h"

#include <gtest/gtest.h>

#include "support.h"
#include "tempolearn/findings/responses.h"

namespace tempolearn::findings_test {
namespace {

Contrasts contrastsOfPairs(const Dataset& dataset) {
  ContrastOptions options;
  options.maxSize = 2;
  options.window = 5;
  options.shuffles = 199;
  return findContrasts(dataset, options).result();
}

/// Action 0 is before action 1.
int placeOfOrder(const Contrasts& found) {
  return found.mined.space.patterns.find({std::vector{0, 1, static_cast<int>(Relation::before)}});
}

std::vector<int> alternating(int count) {
  std::vector<int> labels(count);
  for (int at = 0; at < count; ++at) labels[at] = at % 2;
  return labels;
}

TEST(Contrasts, TellsARateFromAnArrangement) {
  Random random(1);
  Rows rates, orders;
  for (int recording = 0; recording < 30; ++recording) {
    const int label = recording % 2;
    rates.addStream(random, recording, 0, 0, 400, label == 0 ? 5 : 40);
    rates.addStream(random, recording, 1, 0, 400);
    for (int action = 0; action < 2; ++action) orders.addStream(random, recording, action, 0, 400);
    for (int pair = 0; pair < 8; ++pair) {
      const double time = random.between(1, 390);
      orders.add(recording, label, time, time + 1);
      orders.add(recording, 1 - label, time + 2, time + 3);
    }
  }
  const Contrasts byRate = contrastsOfPairs(rates.build(alternating(30)));
  EXPECT_LE(byRate.adjustedP[placeOfOrder(byRate)], 0.05);
  EXPECT_GT(std::ranges::min(byRate.arrangementP), 0.05);
  const Dataset ordered = orders.build(alternating(30));
  const Contrasts byOrder = contrastsOfPairs(ordered);
  EXPECT_LE(byOrder.arrangementP[placeOfOrder(byOrder)], 0.05);
  EXPECT_LE(findResponses(ordered, {.window = 2, .given = {"100"}, .target = {"101"}, .copies = 19})
                .result()
                .pairs[0]
                .differenceP,
            0.05);
}

TEST(Contrasts, MatchesTheNumberAndLengthOfRecordings) {
  // Eight people have three long recordings each, and eight have a short one.
  Random random(2);
  Rows rows;
  std::vector<int> labels, groups;
  for (int recording = 0; recording < 32; ++recording) {
    labels.push_back(recording < 24 ? 0 : 1);
    groups.push_back(recording < 24 ? recording / 3 : recording - 16);
    for (int action = 0; action < 3; ++action) rows.addStream(random, recording, action, 0, recording < 24 ? 600 : 200);
  }
  const Dataset dataset = rows.build(labels, groups);
  const MatchedData matched = matchExposure(dataset, Cases(dataset), 1).value_or(MatchedData{});
  EXPECT_EQ(matched.matching.leftOut, 16);
  std::vector<double> watched(2);
  for (int recording = 0; recording < matched.dataset.recordingCount(); ++recording) {
    const int label = matched.dataset.label[recording];
    if (label >= 0) watched[label] += matched.dataset.observedEnd[recording] - matched.dataset.observedStart[recording];
  }
  EXPECT_EQ(watched[0], watched[1]);
  EXPECT_GT(std::ranges::min(contrastsOfPairs(dataset).adjustedP), 0.05);
}

TEST(Contrasts, TakesLabelsOfInstantsAndOfNothing) {
  // One label has long recordings, and the other has single instants or no interval at all.
  Random random(3);
  Rows rows;
  for (int recording = 0; recording < 24; recording += 2) {
    for (int action = 0; action < 2; ++action) rows.addStream(random, recording, action, 0, 300, 5);
    if (recording % 4 == 2) rows.add(recording + 1, 0, 7, 7);
  }
  const Contrasts found = contrastsOfPairs(rows.build(alternating(24)));
  EXPECT_TRUE(found.matching);
  for (const double p : found.arrangementP) EXPECT_TRUE(p > 0 && p <= 1);
}

}  // namespace
}  // namespace tempolearn::findings_test
