#pragma once

#include <cstdint>

namespace decant {

/// Random numbers that are the same on every platform: SplitMix64 (Steele, Lea and Flood 2014).
class Dice {
 public:
  [[nodiscard]] double between(double low, double high) {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebU;
    return low + (high - low) * static_cast<double>((bits ^ (bits >> 31U)) >> 11U) * 0x1p-53;
  }

  static void fields(auto& self, auto& visit) { visit(self.state_); }

 private:
  std::uint64_t state_ = 0;
};

}  // namespace decant
