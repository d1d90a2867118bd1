#include <gtest/gtest.h>

#include <array>
#include <atomic>
#include <chrono>
#include <string>
#include <thread>
#include <vector>

#include "base/archive.h"
#include "base/lanes.h"
#include "base/split_mix.h"
#include "base/thread_pool.h"
#include "support/shapes.h"

namespace decant {
namespace {

TEST(Lanes, RoundExactlyAsScalarsDo) {
  Random random(1);
  for (int trial = 0; trial < 100; ++trial) {
    std::array<double, kLaneCount> a{};
    for (double& value : a) value = random.between(0.0, 2.0);
    const Double4 lanes = Double4::load(a.data());
    const Double4 result = select(lanes < 1.0, sqrt(lanes), min(lanes / 3.0, 0.5)) * lanes + 0.1;
    for (std::size_t i = 0; i < kLaneCount; ++i) {
      EXPECT_EQ(result[i], (a[i] < 1.0 ? std::sqrt(a[i]) : std::min(a[i] / 3.0, 0.5)) * a[i] + 0.1);
    }
  }
}

TEST(SplitMix, GivesTheReferenceSequence) {
  // The first outputs of Vigna's splitmix64.c from a state of 0.
  SplitMix random;
  EXPECT_EQ(random.next(), 0xE220A8397B1DCDAFU);
  EXPECT_EQ(random.next(), 0x6E789E6AA1B965F4U);
  EXPECT_EQ(random.next(), 0x06C45D188009454FU);
}

TEST(ThreadPool, VisitsEveryIndexOnceAtAnyThreadCount) {
  for (const unsigned threads : {1U, 2U, 5U}) {
    ThreadPool pool(threads);
    for (std::size_t count = 0; count < 120; ++count) {
      std::vector<int> visits(count);
      pool.parallelFor(count, 7, [&](std::size_t i) { ++visits[i]; });
      ASSERT_EQ(visits, std::vector<int>(count, 1)) << threads << " threads";
    }
  }
}

struct Sample {
  std::string name;
  std::vector<Vec3> points;
  std::array<double, 4> amounts{};
  bool flag = false;

  bool operator==(const Sample&) const = default;

  static void fields(auto& self, auto& visit) {
    visit(self.name, self.points, self.amounts, self.flag);
  }
};

TEST(ThreadPool, HandsOnALackOfMemoryAndWorksAfterwards) {
  ThreadPool pool(3);
  EXPECT_THROW(pool.parallelFor(99, 1, [](std::size_t) { throw std::bad_alloc(); }),
               std::bad_alloc);
  std::vector<int> visits(99);
  pool.parallelFor(visits.size(), 1, [&](std::size_t i) { ++visits[i]; });
  EXPECT_EQ(visits, std::vector<int>(99, 1));
}

TEST(ThreadPool, WakesWorkersThatHaveGoneToSleep) {
  ThreadPool pool(3);
  for (int round = 0; round < 20; ++round) {
    std::this_thread::sleep_for(std::chrono::milliseconds(round));
    // No chunk ends until all three have begun, which takes every thread.
    std::atomic<int> begun = 0;
    pool.parallelFor(3, 1, [&](std::size_t) {
      ++begun;
      while (begun < 3) std::this_thread::yield();
    });
    ASSERT_EQ(begun, 3);
  }
}

TEST(Archive, ReadsBackWhatItWroteAndRejectsEveryTruncation) {
  const Sample written{.name = "dye", .points = {{1, 2, 3}}, .amounts = {0, 5, 0, 0}, .flag = true};
  ArchiveWriter write;
  write(written);
  // Three counts of 4 bytes, 3 letters, 3 + 2 doubles and a flag.
  ASSERT_EQ(write.bytes().size(), 12U + 3U + 40U + 1U);

  Sample read;
  ArchiveReader{write.bytes()}(read);
  EXPECT_EQ(read, written);
  for (std::size_t size = 0; size < write.bytes().size(); ++size) {
    EXPECT_THROW(ArchiveReader{std::span(write.bytes()).first(size)}(read), Error);
  }
}

}  // namespace
}  // namespace decant
