#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

#include "geometry/mesh_shape.h"
#include "geometry/revolved/revolved_shape.h"

namespace decant {

/// Prepares each shape once, however many bodies use it, and keeps it while any does.
class ShapeLibrary {
 public:
  struct Entry {
    std::uint32_t key = 0;  ///< Never reused in this library.
    std::weak_ptr<const Shape> shape;
    // The same shape, as whichever of these it is.
    const RevolvedShape* lathe = nullptr;
    const MeshShape* mesh = nullptr;
    /// Of the source that a mesh was read from, and what was learned then.
    std::uint64_t fingerprint = 0;
    VesselFindings findings;
  };

  [[nodiscard]] std::shared_ptr<const Shape> revolved(const Profile& profile,
                                                      const Profile& outside);
  /// Finds the cavity, unless the same source has been read already. The shape lasts until a few
  /// more have been read, even if no body takes it. Throws `Error` if there is no cavity.
  Task<Entry> read(VesselSource source);
  [[nodiscard]] std::shared_ptr<const Shape> restore(VesselModel model);

  /// Null if it has not lasted.
  [[nodiscard]] std::shared_ptr<const Shape> find(std::uint32_t key) const;
  /// The shape must have come from this library.
  [[nodiscard]] const Entry& entryOf(const Shape& shape) const;

 private:
  Entry& add(Entry entry);
  /// Makes it one of the last that were read.
  Entry keep(const Entry& entry);

  std::vector<Entry> entries_;
  std::array<std::shared_ptr<const Shape>, 4> lastRead_;
  std::uint32_t lastKey_ = 0;
};

}  // namespace decant
