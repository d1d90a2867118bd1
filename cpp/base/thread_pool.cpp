#include "base/thread_pool.h"

#include <climits>
#include <cmath>
#include <new>

#include "base/worker_watch.h"

#ifdef __EMSCRIPTEN__
#include <emscripten/threading.h>
#endif

namespace decant {
namespace {

// A worker checks for work this many times before it sleeps. That takes some tens of microseconds,
// so it stays awake between the steps of one frame, and sleeps between frames.
constexpr int kLooksBeforeSleep = 100'000;

// A module without threads must not name std::thread, whose errors bring printf into the download.
#if defined(__EMSCRIPTEN__) && !defined(__EMSCRIPTEN_PTHREADS__)
constexpr bool kHasThreads = false;
#else
constexpr bool kHasThreads = true;
#endif

// Emscripten's std::atomic::wait polls instead of sleeping, so there the futex is used directly.
#ifdef __EMSCRIPTEN__
void sleepWhile(std::atomic<std::uint32_t>& word, std::uint32_t value) {
  emscripten_futex_wait(&word, value, INFINITY);
}
void wakeAllOn(std::atomic<std::uint32_t>& word) { emscripten_futex_wake(&word, INT_MAX); }
#else
void sleepWhile(std::atomic<std::uint32_t>& word, std::uint32_t value) { word.wait(value); }
void wakeAllOn(std::atomic<std::uint32_t>& word) { word.notify_all(); }
#endif

}  // namespace

void ThreadPool::growTo(unsigned threadCount) {
  if (!kHasThreads) return;
  while (workers_.size() + 1 < threadCount) workers_.emplace_back([this] { serve(); });
}

ThreadPool::~ThreadPool() {
  if (!kHasThreads) return;
  stopping_ = true;
  wakeSleepers();
  for (std::thread& worker : workers_) worker.join();
}

void ThreadPool::run(const Job& job, std::size_t chunkCount) {
  if (!kHasThreads || workers_.empty() || chunkCount < 2) {
    for (std::size_t chunk = 0; chunk < chunkCount; ++chunk) job.call(job.context, chunk);
    return;
  }
  job_ = job;
  unfinished_ = chunkCount;
  unclaimed_ = static_cast<std::ptrdiff_t>(chunkCount);
  wakeSleepers();
  takeChunks();
  // The wait is short: each worker has at most one chunk left.
  WorkerWatch().await([this] { return unfinished_ == 0; });
  if (ranOut_.exchange(false)) throw std::bad_alloc();
}

void ThreadPool::takeChunks() {
  for (std::ptrdiff_t left = unclaimed_--; left > 0; left = unclaimed_--) {
    try {
      job_.call(job_.context, static_cast<std::size_t>(left - 1));
    } catch (const std::bad_alloc&) {
      ranOut_ = true;
    }
    --unfinished_;
  }
}

void ThreadPool::serve() {
  const auto isNeeded = [this] { return unclaimed_ > 0 || stopping_; };
  while (!stopping_) {
    int looks = 0;
    while (looks < kLooksBeforeSleep && !isNeeded()) ++looks;
    if (looks == kLooksBeforeSleep) {
      // In this order, work that comes after the last look finds a sleeper and changes the alarm.
      const std::uint32_t alarm = alarm_;
      ++sleepers_;
      if (!isNeeded()) sleepWhile(alarm_, alarm);
      --sleepers_;
    }
    holdsWork = true;
    takeChunks();
    holdsWork = false;
  }
}

void ThreadPool::wakeSleepers() {
  if (sleepers_ == 0) return;
  ++alarm_;
  wakeAllOn(alarm_);
}

}  // namespace decant
