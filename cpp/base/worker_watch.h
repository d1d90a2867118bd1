#pragma once

#include <chrono>
#include <cstdint>

namespace decant {

/// Whether this thread may have claimed work that it has not finished.
inline thread_local bool holdsWork = false;

/// Decides when a wait for a worker is hopeless. A worker that traps says so. But a browser can
/// also kill one without a word, and only the length of the wait shows that. The clock can end a
/// world here, and never changes a result.
class WorkerWatch {
 public:
  using Clock = std::chrono::steady_clock;

  /// The default is far longer than any chunk of work takes.
  explicit WorkerWatch(Clock::duration patience = std::chrono::seconds(5)) : patience_(patience) {}

  /// Spins until `isDone()`, because a page's main thread may not block.
  ///
  /// If the worker is dead, it traps, and the wrapper turns that into an error. It cannot throw:
  /// unwinding would allocate and free, and the worker may have died inside `malloc`.
  void await(const auto& isDone) {
    for (std::uint32_t looks = 1; !isDone(); ++looks) {
      if (looks % kLooksBetweenChecks == 0 && isHopeless(Clock::now())) __builtin_trap();
    }
  }

  /// Counts the time since the last call as spent in waiting.
  [[nodiscard]] bool isHopeless(Clock::time_point now);

 private:
  /// Some tenths of a millisecond, so that a usual wait ends without reading the clock.
  static constexpr std::uint32_t kLooksBetweenChecks = 1U << 17U;

  Clock::duration patience_;
  Clock::time_point lastCheck_;
};

}  // namespace decant
