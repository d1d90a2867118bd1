#include "base/task.h"

#include <gtest/gtest.h>

#include <memory>
#include <stdexcept>
#include <vector>

namespace decant {
namespace {

/// Holds `token` for as long as it lasts.
Task<int> sumUnder(int count, std::shared_ptr<int> token) {
  int sum = 0;
  co_await forEach(count, [&sum](int i) { sum += i; }, 10);
  if (*token < 0) throw std::runtime_error("refused");
  co_return sum;
}

Task<int> twiceSumUnder(int count, std::shared_ptr<int> token) {
  co_return 2 * co_await sumUnder(count, token);
}

TEST(Task, DoesNoMoreThanAStrideInAStep) {
  int visits = 0;
  const auto count = [](int& into) -> Task<> { co_await forEach(95, [&](auto) { ++into; }, 10); };
  Task<> task = count(visits);
  Progress progress;
  task.begin(progress);
  for (int before = 0; !progress.step(); before = visits) EXPECT_LE(visits - before, 10);
  EXPECT_EQ(visits, 95);
}

TEST(Task, LengthensAListABoundedAmountInAStep) {
  constexpr std::size_t kCount = 300'001;
  std::vector<double> list{1.0};
  const auto fill = [](std::vector<double>& into) -> Task<> {
    co_await lengthen(into, kCount, 7.0);
  };
  Task<> task = fill(list);
  Progress progress;
  task.begin(progress);
  for (std::size_t before = 1; !progress.step(); before = list.size()) {
    EXPECT_LE((list.size() - before) * sizeof(double), kBytesInStep);
  }
  std::vector<double> expected(kCount, 7.0);
  expected.front() = 1.0;
  EXPECT_EQ(list, expected);
}

TEST(Task, GivesTheResultOfThoseThatItAwaits) {
  EXPECT_EQ(twiceSumUnder(100, std::make_shared<int>(0)).finish(), 99 * 100);
}

TEST(Task, FreesAllItsStagesWhenItIsDroppedOrThrows) {
  const auto token = std::make_shared<int>(-1);
  {
    Task<int> task = twiceSumUnder(100, token);
    Progress progress;
    task.begin(progress);
    for (int step = 0; step < 5; ++step) ASSERT_FALSE(progress.step());
    EXPECT_EQ(token.use_count(), 3);
  }
  EXPECT_EQ(token.use_count(), 1);
  EXPECT_THROW(twiceSumUnder(100, token).finish(), std::runtime_error);
  EXPECT_EQ(token.use_count(), 1);
}

}  // namespace
}  // namespace decant
