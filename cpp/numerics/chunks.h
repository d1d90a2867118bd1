#pragma once

#include <algorithm>
#include <cstddef>

#include "base/thread_pool.h"

namespace decant {

/// Particles are shared among threads this many at a time.
inline constexpr std::size_t kParticlesInChunk = 128;

[[nodiscard]] constexpr std::size_t chunksFor(std::size_t count) {
  return (count + kParticlesInChunk - 1) / kParticlesInChunk;
}

/// Calls `work(first, end)` for each chunk of `count` particles.
void forEachChunk(ThreadPool& threads, std::size_t count, const auto& work) {
  threads.parallelFor(chunksFor(count), 1, [&](std::size_t chunk) {
    work(chunk * kParticlesInChunk, std::min(count, (chunk + 1) * kParticlesInChunk));
  });
}

}  // namespace decant
