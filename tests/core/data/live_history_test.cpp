#include "tempolearn/data/live_history.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>

#include "tempolearn/common/error.h"
#include "tempolearn/common/random.h"

namespace tempolearn {
namespace {

using enum LiveEventType;

LiveEvent liveEvent(LiveEventType type, const std::string& action, double time, const std::string& id = {},
                    const std::string& recording = {}) {
  return {type, recording, {.action = action, .start = time, .end = time, .id = id}};
}

TEST(LiveHistory, GivesTheSameIntervalsInAnyOrderOfArrivalAndWithRepeats) {
  Random random(1);
  for (int trial = 0; trial < 50; ++trial) {
    IntervalTable table{.recordings = {""}, .actions = {"a", "b"}};
    std::vector<LiveEvent> events;
    for (int id = 0; id < 20; ++id) {
      table.recording.push_back(0);
      table.action.push_back(id % 2);
      table.start.push_back(random.below(15));
      table.end.push_back(table.start.back() + random.below(5));
      for (int copies = 1 + random.below(2); copies > 0; --copies) {
        events.push_back(liveEvent(start, table.actions[id % 2], table.start.back(), joinText(id)));
        events.push_back(liveEvent(end, table.actions[id % 2], table.end.back(), joinText(id)));
      }
    }
    random.shuffle(events);
    LiveHistory history({});
    int accepted = 0;
    for (const LiveEvent& event : events) accepted += static_cast<int>(history.feed(event).isNew);
    const Dataset found = history.of("").toDataset(0), expected = buildDataset(table);
    ASSERT_EQ(accepted, 40);
    ASSERT_EQ(std::tie(found.action, found.start, found.end), std::tie(expected.action, expected.start, expected.end));
  }
}

TEST(LiveHistory, KeepsWhatIsNeededAndTheLatestEndOfTheRest) {
  LiveHistory history({.needed = [](const RecordingHistory&, double) { return std::vector{0}; }});
  for (int at = 0; at < 5000; ++at)
    history.feed({whole, "", {.action = "a", .start = 10.0 * at, .end = 10.0 * at + 5}});
  const RecordingHistory& kept = history.of("");
  EXPECT_LT(kept.intervals.size(), 100);
  EXPECT_EQ(kept.intervals[0].start, 0);
  EXPECT_EQ(kept.intervals[1].start, kept.wholeFrom);
  EXPECT_EQ(kept.strayEndBefore(kept.wholeFrom), kept.wholeFrom - 5);
  EXPECT_THROW(kept.requireWholeAt(kept.wholeFrom - 1), Error);
}

TEST(LiveHistory, RefusesMillisecondsUnlessTrainingHadThem) {
  LiveHistory seconds({.trainingTime = 1.7e9}), milliseconds({.trainingTime = 1.7e12}), unknown({});
  EXPECT_THROW(seconds.feed(liveEvent(start, "a", 1.8e12)), Error);
  EXPECT_TRUE(seconds.recordings().empty());
  EXPECT_NO_THROW(milliseconds.feed(liveEvent(start, "a", 1.8e12)));
  unknown.feed(liveEvent(start, "a", 1.8e9));
  EXPECT_THROW(unknown.feed(liveEvent(start, "a", 1.8e12)), Error);
}

TEST(LiveHistory, DropsTheRecordingThatWasHeardFromLongestAgo) {
  std::vector<std::string> dropped;
  LiveHistory history({.onForget = [&](const RecordingHistory& gone) { dropped.push_back(gone.recording); }},
                      {.maxRecordings = 2});
  for (const char* recording : {"x", "y", "x", "z"}) history.feed(liveEvent(whole, "a", 1, "", recording));
  history.feed(liveEvent(finish, "", 0, "", "z"));
  EXPECT_EQ(dropped, (std::vector<std::string>{"y", "z"}));
  EXPECT_EQ(history.of("x").intervals.size(), 2);
}

TEST(LiveHistory, ReadsAnAttributeAsCategoriesIfAnyValueIsText) {
  LiveHistory history({});
  history.feed({whole, "", {"card", 1, 1, {{"rank", "", 2}, {"width", "", 3}}}});
  history.feed({whole, "", {"card", 2, 2, {{"rank", "K"}}}});
  const Dataset dataset = history.of("").toDataset(0);
  EXPECT_EQ(dataset.attributes[0].categories, (std::vector<std::string>{"2", "K"}));
  EXPECT_EQ(dataset.attributes[1].values[0], 3);
  EXPECT_TRUE(std::isnan(dataset.attributes[1].values[1]));
}

}  // namespace
}  // namespace tempolearn
