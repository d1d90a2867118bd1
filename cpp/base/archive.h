#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

#include "base/error.h"
#include "base/vectors.h"

// Plain state as bytes. A struct takes part by listing its fields once, for both directions:
//   static void fields(auto& self, auto& visit) { visit(self.a, self.b); }

namespace decant {

static_assert(std::endian::native == std::endian::little, "Archives are little-endian.");

using Bytes = std::vector<std::uint8_t>;

template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

template <class T>
concept GlmValue = std::same_as<T, Vec2> || std::same_as<T, Vec3> || std::same_as<T, Quat>;

template <class T>
concept Resizable = requires(T list) { list.resize(0); };

/// Visits the parts of anything that is neither a scalar nor a list of varying length.
template <class T>
void visitParts(T& value, auto& visit) {
  using Plain = std::remove_const_t<T>;
  if constexpr (GlmValue<Plain>) {
    visit(value.x, value.y);
    if constexpr (Plain::length() > 2) visit(value.z);
    if constexpr (Plain::length() > 3) visit(value.w);
  } else if constexpr (requires { Plain::fields(value, visit); }) {
    Plain::fields(value, visit);
  } else {
    for (auto& element : value) visit(element);
  }
}

/// An array of doubles, which is stored without its trailing zeros.
template <class T>
concept NumberArray =
    std::same_as<typename T::value_type, double> && requires(T array) { array.fill(0.0); };

class ArchiveWriter {
 public:
  void operator()(const auto&... values) { (write(values), ...); }

  [[nodiscard]] const Bytes& bytes() const { return bytes_; }

 private:
  // Here and in the reader, inlining would repeat this code for every field.
  template <class T>
  [[gnu::noinline]] void write(const T& value) {
    if constexpr (Scalar<T>) {
      const auto raw = std::bit_cast<std::array<std::uint8_t, sizeof(T)>>(value);
      bytes_.insert(bytes_.end(), raw.begin(), raw.end());
    } else if constexpr (NumberArray<T>) {
      std::span<const double> numbers = value;
      while (!numbers.empty() && numbers.back() == 0.0) numbers = numbers.first(numbers.size() - 1);
      writeList(numbers);
    } else if constexpr (std::same_as<T, Bytes>) {
      write(static_cast<std::uint32_t>(value.size()));
      bytes_.insert(bytes_.end(), value.begin(), value.end());
    } else if constexpr (Resizable<T>) {
      writeList(value);
    } else {
      visitParts(value, *this);
    }
  }

  void writeList(const auto& list) {
    write(static_cast<std::uint32_t>(list.size()));
    for (const auto& element : list) write(element);
  }

  Bytes bytes_;
};

/// Throws `Error` instead of reading past its bytes or accepting a number that is not finite.
class ArchiveReader {
 public:
  explicit ArchiveReader(std::span<const std::uint8_t> bytes) : rest_(bytes) {}

  void operator()(auto&... values) { (read(values), ...); }

  [[nodiscard]] bool isFinished() const { return rest_.empty(); }

  static void require(bool holds, const char* otherwise) {
    if (holds) return;
    throw Error(ErrorCode::kInvalidSnapshot, "The snapshot is damaged: " + std::string(otherwise) +
                                                 ". Pass the bytes that snapshot() returned.");
  }

 private:
  template <class T>
  [[gnu::noinline]] void read(T& value) {
    if constexpr (std::same_as<T, bool>) {
      value = next<std::uint8_t>() != 0;
    } else if constexpr (Scalar<T>) {
      require(rest_.size() >= sizeof(T), "it ends too soon");
      std::memcpy(&value, rest_.data(), sizeof(T));
      rest_ = rest_.subspan(sizeof(T));
      if constexpr (std::floating_point<T>) require(std::isfinite(value), "a number is not finite");
    } else if constexpr (NumberArray<T>) {
      const auto count = next<std::uint32_t>();
      require(count <= value.size(), "a list is too long");
      value = {};
      for (std::size_t i = 0; i < count; ++i) read(value[i]);
    } else if constexpr (Resizable<T>) {
      // Grown as it is read, so a false count cannot claim memory that the bytes do not back.
      value.clear();
      for (auto count = next<std::uint32_t>(); count > 0; --count) {
        value.push_back(next<typename T::value_type>());
      }
    } else {
      visitParts(value, *this);
    }
  }

  template <class T>
  T next() {
    T value{};
    read(value);
    return value;
  }

  std::span<const std::uint8_t> rest_;
};

}  // namespace decant
