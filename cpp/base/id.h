#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>

namespace decant {

/// Names one thing in a world. Ids rise, are never reused, and survive snapshots.
using Id = std::uint32_t;

inline constexpr Id kNoId = 0;

class IdSource {
 public:
  [[nodiscard]] Id next() { return last_ = upcoming(); }
  /// What `next` will give.
  [[nodiscard]] Id upcoming() const { return std::max(last_, reserved_) + 1; }
  [[nodiscard]] Id last() const { return last_; }
  /// Gives out none up to this one, as after a clip has gone back to before they were given.
  void reserve(Id highest) { reserved_ = highest; }
  [[nodiscard]] Id reserved() const { return reserved_; }

  static void fields(auto& self, auto& visit) { visit(self.last_); }

 private:
  Id last_ = kNoId;
  Id reserved_ = kNoId;  ///< Snapshots hold no clips, and so leave it out.
};

/// The id of a solver, which has an accessor, or of a plain struct, which has a field.
inline constexpr auto kIdOf = [](const auto& thing) -> Id {
  if constexpr (requires { thing.id(); }) {
    return thing.id();
  } else {
    return thing.id;
  }
};

/// The thing with this id among things kept in id order, or null.
[[nodiscard]] auto* findById(auto&& things, Id id) {
  const auto found = std::ranges::lower_bound(things, id, {}, kIdOf);
  return found != things.end() && kIdOf(*found) == id ? std::to_address(found) : nullptr;
}

}  // namespace decant
