#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#ifdef __wasm_simd128__
#include <wasm_simd128.h>
#endif

namespace decant {

inline constexpr std::size_t kLaneCount = 4;

/// `count` rounded up to whole groups of lanes.
[[nodiscard]] constexpr std::size_t padToLanes(std::size_t count) {
  return (count + kLaneCount - 1) / kLaneCount * kLaneCount;
}

/// Four floats, doubles or integers, worked on at once.
///
/// Built on Clang's vector extension, so one source becomes wasm SIMD, SSE, NEON or scalar
/// code. Every operation rounds as IEEE 754 says, and so gives the same bits in all four.
template <class T>
class Lanes {
  using Native [[gnu::vector_size(kLaneCount * sizeof(T))]] = T;

 public:
  using Mask = decltype(Native{} < Native{});

  Lanes() = default;
  /// Implicit, so that a formula reads the same with lanes as with numbers.
  Lanes(T all) : lanes_{all, all, all, all} {}
  Lanes(T a, T b, T c, T d) : lanes_{a, b, c, d} {}

  [[nodiscard]] static Lanes load(const T* four) {
    Lanes result;
    std::memcpy(&result.lanes_, four, sizeof(Native));
    return result;
  }
  /// The elements of `values` at four indices.
  [[nodiscard]] static Lanes gather(const T* values, const Lanes<std::int32_t>& at) {
    return {values[at[0]], values[at[1]], values[at[2]], values[at[3]]};
  }
  void store(T* four) const { std::memcpy(four, &lanes_, sizeof(Native)); }

  [[nodiscard]] T operator[](std::size_t lane) const { return lanes_[lane]; }
  [[nodiscard]] T sum() const { return (lanes_[0] + lanes_[1]) + (lanes_[2] + lanes_[3]); }
  [[nodiscard]] static bool any(const Mask& mask) { return bitsOf(mask) != 0; }
  /// Bit i is set where lane i is.
  [[nodiscard]] static unsigned bitsOf(const Mask& mask) {
#ifdef __wasm_simd128__
    // One instruction, where the form below comes to ten.
    if constexpr (sizeof(T) == 4) return wasm_i32x4_bitmask(mask);
#endif
    using Bits [[clang::ext_vector_type(kLaneCount)]] = bool;
    return std::bit_cast<std::uint8_t>(__builtin_convertvector(mask, Bits)) & 0xFU;
  }

  /// Each lane converted as by a cast. Its value must fit.
  template <class To>
  [[nodiscard]] Lanes<To> as() const {
#ifdef __wasm_simd128__
    // Where the lanes are then read one by one, the compiler would convert each with a branch.
    if constexpr (std::is_same_v<T, float> && std::is_same_v<To, std::int32_t>) {
      return Lanes<To>::wrap(wasm_i32x4_trunc_sat_f32x4(std::bit_cast<v128_t>(lanes_)));
    }
#endif
    return Lanes<To>::wrap(__builtin_convertvector(lanes_, typename Lanes<To>::Native));
  }
  /// Picks four lanes: 0 to 3 are those of `a`, and 4 to 7 those of `b`.
  template <int A, int B, int C, int D>
  [[nodiscard]] static Lanes shuffle(const Lanes& a, const Lanes& b) {
#ifdef __wasm_simd128__
    // The compiler would merge shuffles into patterns for which engines have no one instruction.
    if constexpr (sizeof(T) == 4) {
      return std::bit_cast<Lanes>(
          wasm_i32x4_shuffle(std::bit_cast<v128_t>(a), std::bit_cast<v128_t>(b), A, B, C, D));
    }
#endif
    return wrap(__builtin_shufflevector(a.lanes_, b.lanes_, A, B, C, D));
  }

  friend Lanes operator-(const Lanes& a) { return wrap(-a.lanes_); }
  friend Lanes operator+(const Lanes& a, const Lanes& b) { return wrap(a.lanes_ + b.lanes_); }
  friend Lanes operator-(const Lanes& a, const Lanes& b) { return wrap(a.lanes_ - b.lanes_); }
  friend Lanes operator*(const Lanes& a, const Lanes& b) { return wrap(a.lanes_ * b.lanes_); }
  friend Lanes operator/(const Lanes& a, const Lanes& b) { return wrap(a.lanes_ / b.lanes_); }
  friend Mask operator<(const Lanes& a, const Lanes& b) { return a.lanes_ < b.lanes_; }
  friend Mask operator>(const Lanes& a, const Lanes& b) { return a.lanes_ > b.lanes_; }
  friend Mask operator<=(const Lanes& a, const Lanes& b) { return a.lanes_ <= b.lanes_; }
  friend Mask operator>=(const Lanes& a, const Lanes& b) { return a.lanes_ >= b.lanes_; }
  friend Mask equal(const Lanes& a, const Lanes& b) { return a.lanes_ == b.lanes_; }
  Lanes& operator+=(const Lanes& other) { return *this = *this + other; }
  Lanes& operator-=(const Lanes& other) { return *this = *this - other; }
  Lanes& operator*=(const Lanes& other) { return *this = *this * other; }

  friend Lanes select(const Mask& mask, const Lanes& ifSet, const Lanes& ifClear) {
    return wrap(mask ? ifSet.lanes_ : ifClear.lanes_);
  }
  friend Lanes min(const Lanes& a, const Lanes& b) { return select(b < a, b, a); }
  friend Lanes max(const Lanes& a, const Lanes& b) { return select(a < b, b, a); }
  friend Lanes clamp(const Lanes& a, const Lanes& low, const Lanes& high) {
    return min(max(a, low), high);
  }
  friend Lanes abs(const Lanes& a) { return wrap(__builtin_elementwise_abs(a.lanes_)); }
  friend Lanes floor(const Lanes& a) { return wrap(__builtin_elementwise_floor(a.lanes_)); }
  friend Lanes sqrt(const Lanes& a) { return wrap(__builtin_elementwise_sqrt(a.lanes_)); }

 private:
  template <class>
  friend class Lanes;

  static Lanes wrap(const Native& lanes) {
    Lanes result;
    result.lanes_ = lanes;
    return result;
  }

  Native lanes_{};
};

using Float4 = Lanes<float>;
using Double4 = Lanes<double>;
using Int4 = Lanes<std::int32_t>;

}  // namespace decant
