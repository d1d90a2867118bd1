#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "base/archive.h"

namespace decant {

/// Four ASCII letters that name a section.
using SectionTag = std::array<char, 4>;

struct Section {
  SectionTag tag{};
  Bytes bytes;

  static void fields(auto& self, auto& visit) { visit(self.tag, self.bytes); }
};

/// Wraps sections in a header that gives the format's version, their length and their checksum.
[[nodiscard]] Bytes packSections(const std::vector<Section>& sections);

/// Throws `Error`, saying whether the bytes are foreign, newer, cut short or damaged.
[[nodiscard]] std::vector<Section> unpackSections(std::span<const std::uint8_t> bytes);

}  // namespace decant
