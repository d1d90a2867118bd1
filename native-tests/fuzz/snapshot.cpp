// An input is a section's tag and bytes. It takes that section's place in a sound snapshot, under a
// true checksum, so that the reader's own checks are all that stand in its way.

#include "world/snapshot.h"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <iterator>

#include "base/error.h"
#include "world/snapshot_file.h"
#include "world/world.h"

namespace decant {
namespace {

std::vector<Section> soundSections() {
  std::ifstream file("wasm-tests/fixtures/format-1.snapshot", std::ios::binary);
  return unpackSections(Bytes(std::istreambuf_iterator<char>(file), {}));
}

Bytes snapshotWith(std::span<const std::uint8_t> input) {
  static const std::vector<Section> sound = soundSections();
  std::vector<Section> sections = sound;
  for (Section& section : sections) {
    if (input.size() < 4 || !std::ranges::equal(input.first(4), section.tag)) continue;
    section.bytes.assign(input.begin() + 4, input.end());
    return packSections(sections);
  }
  return {input.begin(), input.end()};
}

/// What opens at all has to save, and to open again as the same.
void fuzz(std::span<const std::uint8_t> input) {
  Bytes saved;
  try {
    saved = saveSnapshot(World(loadSnapshot(snapshotWith(input))).state());
  } catch (const Error&) {
    return;
  }
  if (saveSnapshot(loadSnapshot(saved)) != saved) std::abort();
}

}  // namespace
}  // namespace decant

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name for it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  decant::fuzz({data, size});
  return 0;
}
