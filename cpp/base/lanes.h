#pragma once

#include <cmath>
#include <cstddef>
#include <cstring>

namespace decant {

inline constexpr std::size_t kLaneCount = 4;

/// `count` rounded up to whole groups of lanes.
[[nodiscard]] constexpr std::size_t padToLanes(std::size_t count) {
  return (count + kLaneCount - 1) / kLaneCount * kLaneCount;
}

/// Four floats or doubles, worked on at once.
///
/// Built on the compiler's vector extension, so one source becomes wasm SIMD, SSE, NEON or scalar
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
  void store(T* four) const { std::memcpy(four, &lanes_, sizeof(Native)); }

  [[nodiscard]] T operator[](std::size_t lane) const { return lanes_[lane]; }
  [[nodiscard]] T sum() const { return (lanes_[0] + lanes_[1]) + (lanes_[2] + lanes_[3]); }
  [[nodiscard]] static bool any(const Mask& mask) {
    return (mask[0] | mask[1] | mask[2] | mask[3]) != 0;
  }

  friend Lanes operator+(const Lanes& a, const Lanes& b) { return wrap(a.lanes_ + b.lanes_); }
  friend Lanes operator-(const Lanes& a, const Lanes& b) { return wrap(a.lanes_ - b.lanes_); }
  friend Lanes operator*(const Lanes& a, const Lanes& b) { return wrap(a.lanes_ * b.lanes_); }
  friend Lanes operator/(const Lanes& a, const Lanes& b) { return wrap(a.lanes_ / b.lanes_); }
  friend Mask operator<(const Lanes& a, const Lanes& b) { return a.lanes_ < b.lanes_; }
  Lanes& operator+=(const Lanes& other) { return *this = *this + other; }

  friend Lanes select(const Mask& mask, const Lanes& ifSet, const Lanes& ifClear) {
    return wrap(mask ? ifSet.lanes_ : ifClear.lanes_);
  }
  friend Lanes min(const Lanes& a, const Lanes& b) { return select(b < a, b, a); }
  friend Lanes max(const Lanes& a, const Lanes& b) { return select(a < b, b, a); }
  friend Lanes sqrt(const Lanes& a) {
#if __has_builtin(__builtin_elementwise_sqrt)
    return wrap(__builtin_elementwise_sqrt(a.lanes_));
#else
    return {std::sqrt(a[0]), std::sqrt(a[1]), std::sqrt(a[2]), std::sqrt(a[3])};
#endif
  }

 private:
  static Lanes wrap(const Native& lanes) {
    Lanes result;
    result.lanes_ = lanes;
    return result;
  }

  Native lanes_{};
};

using Float4 = Lanes<float>;
using Double4 = Lanes<double>;

}  // namespace decant
