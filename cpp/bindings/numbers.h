#pragma once

#include <cstddef>
#include <vector>

#include "bindings/fluid_world.h"

namespace decant::bindings {

/// Reads numbers into plain structs, in the order of their `fields`. The wrapper lists them so.
class NumberReader {
 public:
  explicit NumberReader(const DoubleView& view)
      : numbers_(emscripten::convertJSArrayToNumberVector<double>(view)) {}

  void operator()(auto&... values) { (read(values), ...); }

 private:
  template <class T>
  [[gnu::noinline]] void read(T& value) {
    if constexpr (Scalar<T>) {
      value = static_cast<T>(numbers_.at(next_++));
    } else {
      visitParts(value, *this);
    }
  }

  std::vector<double> numbers_;
  std::size_t next_ = 0;
};

/// The reverse.
class NumberWriter {
 public:
  explicit NumberWriter(Self& self) : numbers_(self.numbers) { numbers_.clear(); }

  void operator()(const auto&... values) { (write(values), ...); }

  DoubleView list(const auto&... values) {
    (*this)(values...);
    return viewOf<DoubleView, double>(numbers_);
  }

 private:
  template <class T>
  void write(const T& value) {
    if constexpr (Scalar<T>) {
      append(static_cast<double>(value));
    } else {
      visitParts(value, *this);
    }
  }

  [[gnu::noinline]] void append(double number) { numbers_.push_back(number); }

  std::vector<double>& numbers_;
};

}  // namespace decant::bindings
