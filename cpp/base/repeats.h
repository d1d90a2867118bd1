#pragma once

#include <cstdint>
#include <span>
#include <vector>

// Saved state says the same thing many times, as every parcel of a stream does its medium. These
// replace each repeat by where it last came (Ziv and Lempel 1977). The result never leaves the
// module, so it is no format, and is not checked.

namespace decant {

[[nodiscard]] std::vector<std::uint8_t> foldRepeats(std::span<const std::uint8_t> bytes);
[[nodiscard]] std::vector<std::uint8_t> unfoldRepeats(std::span<const std::uint8_t> folded);

}  // namespace decant
