#pragma once

#include <cstdint>
#include <span>
#include <vector>

// Saved state says the same thing many times, as every parcel of a stream does its medium, and much
// of it never changes. These replace each repeat by where it last came (Ziv and Lempel 1977), which
// may be in `known` bytes that both sides have. The result never leaves the module, so it is no
// format, and is not checked.

namespace decant {

[[nodiscard]] std::vector<std::uint8_t> foldRepeats(std::span<const std::uint8_t> fresh,
                                                    std::span<const std::uint8_t> known);
[[nodiscard]] std::vector<std::uint8_t> unfoldRepeats(std::span<const std::uint8_t> folded,
                                                      std::span<const std::uint8_t> known);

}  // namespace decant
