#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <thread>
#include <vector>

namespace decant {

/// The threads of one world. The calling thread is one of them, and never waits for a worker that
/// has not started, so a browser that is slow to start workers costs speed and nothing else.
/// So does a worker that dies between chunks. For one that dies in a chunk, see `WorkerWatch`.
class ThreadPool {
 public:
  explicit ThreadPool(unsigned threadCount) { growTo(threadCount); }
  ~ThreadPool();
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;

  /// Starts workers until there are this many threads.
  void growTo(unsigned threadCount);

  /// Calls `work(i)` for each i below `count`, `chunkSize` at a time. The calls must not
  /// share anything that they write: then the result is the same at any thread count. If one runs
  /// out of memory, this throws `std::bad_alloc` once the others have ended.
  template <class Work>
  void parallelFor(std::size_t count, std::size_t chunkSize, const Work& work) {
    const auto runChunk = [&](std::size_t chunk) {
      const std::size_t end = std::min(count, (chunk + 1) * chunkSize);
      for (std::size_t i = chunk * chunkSize; i < end; ++i) work(i);
    };
    run({.context = &runChunk,
         .call = [](const void* context,
                    std::size_t chunk) { (*static_cast<decltype(&runChunk)>(context))(chunk); }},
        (count + chunkSize - 1) / chunkSize);
  }

 private:
  struct Job {
    const void* context = nullptr;
    void (*call)(const void* context, std::size_t chunk) = nullptr;
  };

  void run(const Job& job, std::size_t chunkCount);
  void takeChunks();
  void serve();
  void wakeSleepers();

  Job job_;
  std::atomic<std::ptrdiff_t> unclaimed_{0};
  std::atomic<std::size_t> unfinished_{0};
  std::atomic<unsigned> sleepers_{0};
  std::atomic<bool> ranOut_{false};
  std::atomic<bool> stopping_{false};
  /// Workers sleep until this changes. There is no mutex, which one of them could die holding.
  std::atomic<std::uint32_t> alarm_{0};
  std::vector<std::thread> workers_;
};

}  // namespace decant
