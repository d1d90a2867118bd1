#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "base/error.h"
#include "base/id.h"

// A world keeps each kind of thing in a list in id order.

namespace decant {

[[nodiscard]] auto& requireById(auto&& things, Id id) {
  auto* thing = findById(things, id);
  if (thing == nullptr) {
    throw Error(ErrorCode::kRemoved, "Nothing of that kind has the id " + std::to_string(id) + ".");
  }
  return *thing;
}

/// Returns whether anything had the id.
bool eraseById(auto& things, Id id) {
  return std::erase_if(things, [id](const auto& thing) { return kIdOf(thing) == id; }) > 0;
}

inline void requireRoom(std::size_t count, std::size_t limit, const char* things) {
  if (count < limit) return;
  throw Error(ErrorCode::kLimitExceeded, "A world holds at most " + std::to_string(limit) + " " +
                                             things + "; remove one first.");
}

[[nodiscard]] bool hasOrderedIds(const auto& things, const IdSource& ids) {
  return std::ranges::adjacent_find(things, std::greater_equal{}, kIdOf) == things.end() &&
         (things.empty() || kIdOf(things.back()) <= ids.last());
}

}  // namespace decant
