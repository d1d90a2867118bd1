#include "base/repeats.h"

#include <cstddef>
#include <cstring>
#include <utility>

namespace decant {
namespace {

constexpr unsigned kWordTableBits = 14;
// Shorter repeats would save little, and they are mostly chance.
constexpr std::size_t kShortestRepeat = sizeof(std::uint64_t);

/// Seven bits to a byte, lowest first.
void appendCount(std::vector<std::uint8_t>& out, std::size_t count) {
  for (; count >= 0x80U; count >>= 7U) out.push_back(static_cast<std::uint8_t>(count | 0x80U));
  out.push_back(static_cast<std::uint8_t>(count));
}

std::size_t takeCount(const std::uint8_t*& in) {
  std::size_t count = 0;
  for (unsigned shift = 0;; shift += 7U) {
    const std::size_t byte = *in++;
    count |= (byte & 0x7FU) << shift;
    if (byte < 0x80U) return count;
  }
}

std::size_t hashOfWordAt(const std::uint8_t* bytes) {
  std::uint64_t word = 0;
  std::memcpy(&word, bytes, sizeof(word));
  return static_cast<std::size_t>((word * 0x9E3779B97F4A7C15U) >> (64U - kWordTableBits));
}

}  // namespace

// The whole length comes first. Then runs of new bytes, each with its length before it, take turns
// with repeats, each of which is a length and a distance back.
std::vector<std::uint8_t> foldRepeats(std::span<const std::uint8_t> fresh,
                                      std::span<const std::uint8_t> known) {
  std::vector<std::uint8_t> bytes(known.begin(), known.end());
  bytes.insert(bytes.end(), fresh.begin(), fresh.end());
  std::vector<std::uint8_t> out;
  appendCount(out, fresh.size());
  std::size_t written = known.size();
  const auto appendNewUpTo = [&](std::size_t end) {
    appendCount(out, end - written);
    out.insert(out.end(), bytes.data() + written, bytes.data() + end);
  };

  std::vector<std::size_t> lastSeen(std::size_t{1} << kWordTableBits);
  for (std::size_t at = 1; at + kShortestRepeat <= bytes.size();) {
    const std::size_t from = std::exchange(lastSeen[hashOfWordAt(&bytes[at])], at);
    const std::size_t longest = at < known.size() ? 0 : bytes.size() - at;
    std::size_t length = 0;
    while (length < longest && bytes[from + length] == bytes[at + length]) ++length;
    if (length < kShortestRepeat) {
      ++at;
      continue;
    }
    appendNewUpTo(at);
    appendCount(out, length);
    appendCount(out, at - from);
    written = at += length;
  }
  appendNewUpTo(bytes.size());
  out.shrink_to_fit();
  return out;
}

std::vector<std::uint8_t> unfoldRepeats(std::span<const std::uint8_t> folded,
                                        std::span<const std::uint8_t> known) {
  const std::uint8_t* in = folded.data();
  std::vector<std::uint8_t> bytes(known.begin(), known.end());
  bytes.resize(known.size() + takeCount(in));
  std::uint8_t* out = bytes.data() + known.size();
  while (true) {
    for (std::size_t count = takeCount(in); count > 0; --count) *out++ = *in++;
    if (in == folded.data() + folded.size()) return {bytes.data() + known.size(), out};
    std::size_t length = takeCount(in);
    // A byte at a time, since a repeat may overlap what it repeats.
    for (const std::uint8_t* from = out - takeCount(in); length > 0; --length) *out++ = *from++;
  }
}

}  // namespace decant
