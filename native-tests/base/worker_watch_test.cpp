#include "base/worker_watch.h"

#include <gtest/gtest.h>

#include <chrono>

namespace decant {
namespace {

using std::chrono::hours;
using std::chrono::milliseconds;

TEST(WorkerWatch, GivesUpOnceItHasWaitedForItsPatience) {
  WorkerWatch watch(milliseconds(1000));
  WorkerWatch::Clock::time_point now;
  for (int i = 1; i < 1000; ++i) ASSERT_FALSE(watch.isHopeless(now += milliseconds(1))) << i;
  EXPECT_TRUE(watch.isHopeless(now + milliseconds(1)));
}

TEST(WorkerWatch, DoesNotCountTheHoursThatTheMachineSleeps) {
  WorkerWatch watch;
  WorkerWatch::Clock::time_point now;
  for (int i = 0; i < 100; ++i) ASSERT_FALSE(watch.isHopeless(now += hours(8))) << i;
}

TEST(WorkerWatch, OutlastsASlowWorker) {
  const auto end = WorkerWatch::Clock::now() + milliseconds(100);
  WorkerWatch().await([end] { return WorkerWatch::Clock::now() >= end; });
  EXPECT_GE(WorkerWatch::Clock::now(), end);
}

TEST(WorkerWatch, TrapsWhenAWaitNeverEnds) {
  EXPECT_DEATH(WorkerWatch(milliseconds(50)).await([] { return false; }), "");
}

}  // namespace
}  // namespace decant
