#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <vector>

#include "geometry/revolved_shape.h"

namespace decant {

/// Prepares each shape once, however many bodies use it, and keeps it while any does.
class ShapeLibrary {
 public:
  struct Entry {
    std::uint32_t key;  ///< Never reused in this library.
    std::weak_ptr<const RevolvedShape> shape;
  };

  [[nodiscard]] std::shared_ptr<const Shape> revolved(const Profile& profile) {
    std::erase_if(entries_, [](const Entry& entry) { return entry.shape.expired(); });
    for (const Entry& entry : entries_) {
      if (entry.shape.lock()->profile() == profile) return entry.shape.lock();
    }
    auto shape = std::make_shared<const RevolvedShape>(profile);
    entries_.push_back({.key = ++lastKey_, .shape = shape});
    return shape;
  }

  /// The shape must have come from this library.
  [[nodiscard]] const Entry& entryOf(const Shape& shape) const {
    return *std::ranges::find_if(
        entries_, [&shape](const Entry& entry) { return entry.shape.lock().get() == &shape; });
  }

 private:
  std::vector<Entry> entries_;
  std::uint32_t lastKey_ = 0;
};

}  // namespace decant
