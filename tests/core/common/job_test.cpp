#include "tempolearn/common/job.h"

#include <gtest/gtest.h>

#include <memory>
#include <vector>

#include "tempolearn/common/error.h"

namespace tempolearn {
namespace {

Job<int> countTo(int limit) {
  for (int done = 0; done < limit; ++done) co_yield Progress{"counting", static_cast<double>(done) / limit};
  if (limit == 3) fail(ErrorCode::tooLarge, "Not ", limit, ".");
  co_return limit;
}

Job<int> addCounts(int first, int second) {
  const int sum = co_await countTo(first).within(0, 0.5);
  co_return sum + co_await countTo(second).within(0.5, 1);
}

Job<> hold(std::shared_ptr<int> token) {
  *token = co_await countTo(5);
}

TEST(Job, StepsThroughInnerJobsAndScalesTheirProgress) {
  Job<int> job = addCounts(2, 4);
  std::vector<double> fractions;
  while (!job.step()) fractions.push_back(job.progress().fraction);
  EXPECT_EQ(fractions, (std::vector<double>{0, 0.25, 0.5, 0.625, 0.75, 0.875}));
  EXPECT_EQ(job.result(), 6);
}

TEST(Job, PassesOnAnInnerFailure) {
  EXPECT_THROW(addCounts(2, 3).result(), Error);
}

TEST(Job, FreesWhatItHoldsWhenDroppedHalfway) {
  const auto token = std::make_shared<int>();
  {
    Job<> job = hold(token);
    EXPECT_FALSE(job.step());
    EXPECT_EQ(token.use_count(), 2);
  }
  EXPECT_EQ(token.use_count(), 1);
}

}  // namespace
}  // namespace tempolearn
