#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/error.h"
#include "base/vectors.h"

// Plain state as bytes. A struct takes part by listing its fields once, for both directions:
//   static void fields(auto& self, auto& visit) { visit(self.a, self.b); }
// Those are known by their place, so a released list never changes. A later field is given a name:
//   visit.added("Struct.c", self.c);
// Bytes that were written without it leave it at its member initializer.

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
  void added(std::string_view name, const auto& value) {
    noteField(name);
    write(value);
  }

  [[nodiscard]] const Bytes& bytes() const { return bytes_; }
  /// The names of the added fields in those bytes, in the order in which each first comes.
  [[nodiscard]] const std::vector<std::string>& addedFields() const { return addedFields_; }

 private:
  [[gnu::noinline]] void noteField(std::string_view name) {
    if (!std::ranges::contains(addedFields_, name)) addedFields_.emplace_back(name);
  }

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
  std::vector<std::string> addedFields_;
};

/// Throws `Error` instead of reading past its bytes or accepting a number that is not finite.
class ArchiveReader {
 public:
  /// `addedFields` are those that the writer of the bytes listed. Both must outlive the reader.
  explicit ArchiveReader(std::span<const std::uint8_t> bytes,
                         std::span<const std::string> addedFields = {})
      : rest_(bytes), addedFields_(addedFields) {}

  void operator()(auto&... values) { (read(values), ...); }
  void added(std::string_view name, auto& value) {
    if (meetField(name)) read(value);
  }

  [[nodiscard]] bool isFinished() const { return rest_.empty(); }
  /// The first added field in the bytes that no struct has asked for, or null.
  [[nodiscard]] const std::string* unknownField() const {
    return fieldsMet_ < addedFields_.size() ? &addedFields_[fieldsMet_] : nullptr;
  }

  static void require(bool holds, const char* otherwise) {
    if (holds) return;
    throw Error(ErrorCode::kInvalidSnapshot, "The snapshot is damaged: " + std::string(otherwise) +
                                                 ". Pass the bytes that snapshot() returned.");
  }

 private:
  /// Returns whether the bytes have the field. Reading meets fields in the order that writing did.
  [[gnu::noinline]] bool meetField(std::string_view name) {
    if (unknownField() != nullptr && *unknownField() == name) ++fieldsMet_;
    return std::ranges::contains(addedFields_.first(fieldsMet_), name);
  }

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
    } else if constexpr (std::same_as<T, Bytes>) {
      const auto count = next<std::uint32_t>();
      require(count <= rest_.size(), "it ends too soon");
      value.assign(rest_.data(), rest_.data() + count);
      rest_ = rest_.subspan(count);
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
  std::span<const std::string> addedFields_;
  std::size_t fieldsMet_ = 0;
};

}  // namespace decant
