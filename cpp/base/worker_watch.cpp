#include "base/worker_watch.h"

#include <algorithm>
#include <atomic>

#ifdef __EMSCRIPTEN_PTHREADS__
#include <emscripten/em_macros.h>
#include <emscripten/threading.h>
#endif

namespace decant {
namespace {

// A longer gap between two checks means that the machine slept or the tab was frozen. The workers
// stood still then too, so it is not held against them.
constexpr WorkerWatch::Clock::duration kLongestGap = std::chrono::milliseconds(20);

std::atomic<bool> isWorkLost{false};

}  // namespace

bool WorkerWatch::isHopeless(Clock::time_point now) {
  patience_ -= std::min(now - lastCheck_, kLongestGap);
  lastCheck_ = now;
  return isWorkLost || patience_ <= Clock::duration::zero();
}

}  // namespace decant

#ifdef __EMSCRIPTEN_PTHREADS__

extern "C" {

/// The glue calls this on a worker that has trapped.
EMSCRIPTEN_KEEPALIVE void decant_note_crash() {
  if (decant::holdsWork) decant::isWorkLost = true;
}

int __real_emscripten_futex_wait(std::uint32_t* word, std::uint32_t value, double milliseconds);

/// The linker sends every wait for a lock here, such as the one in `malloc`, which a worker can
/// take to its death. The main thread waits for nothing but workers, so it needs no other time
/// limit.
int __wrap_emscripten_futex_wait(std::uint32_t* word, std::uint32_t value, double milliseconds) {
  if (!emscripten_is_main_runtime_thread()) {
    return __real_emscripten_futex_wait(word, value, milliseconds);
  }
  decant::WorkerWatch().await([&] { return __atomic_load_n(word, __ATOMIC_SEQ_CST) != value; });
  return 0;
}

}  // extern "C"

#endif
