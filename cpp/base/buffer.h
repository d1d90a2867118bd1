#pragma once

#include <algorithm>
#include <cstddef>
#include <span>
#include <vector>

namespace decant {

/// A list that is emptied and refilled every frame. Unlike a vector, it hands out room to write in
/// without clearing that room first.
template <class T>
class Buffer {
 public:
  void clear() { size_ = 0; }

  /// Appends `count` elements of no particular value, and returns them.
  std::span<T> extend(std::size_t count) {
    if (size_ + count > room_) [[unlikely]]
      grow(size_ + count);
    size_ += count;
    return {storage_.data() + size_ - count, count};
  }
  /// Gives back the last `count`.
  void retract(std::size_t count) { size_ -= count; }
  void fillTo(std::size_t size, T value) {
    for (T& element : extend(size - size_)) element = value;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] const T& operator[](std::size_t index) const { return storage_[index]; }
  [[nodiscard]] const T* data() const { return storage_.data(); }
  [[nodiscard]] T* begin() { return storage_.data(); }
  [[nodiscard]] T* end() { return storage_.data() + size_; }
  [[nodiscard]] const T* begin() const { return storage_.data(); }
  [[nodiscard]] const T* end() const { return storage_.data() + size_; }

 private:
  [[gnu::noinline]] void grow(std::size_t size) {
    storage_.resize(2 * size);
    room_ = storage_.size();
  }

  std::vector<T> storage_;
  std::size_t room_ = 0;  ///< The size of `storage_`, which it would take a division to ask for.
  std::size_t size_ = 0;
};

}  // namespace decant
