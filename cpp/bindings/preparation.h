#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "base/task.h"
#include "bindings/fluid_world.h"
#include "geometry/mesh/mesh_collider.h"
#include "geometry/shape.h"

namespace decant::bindings {

/// A model that is being prepared, a step at a time. It keeps what it has made until the wrapper
/// ends it. It is no part of the world, which may be stepped, saved or sought meanwhile.
struct Preparation {
  std::uint32_t id = 0;  ///< The wrapper's choice, so that a clip can make the same calls again.
  std::vector<double> numbers;  ///< What the wrapper is told of the result.
  std::vector<std::uint16_t> texels;
  std::shared_ptr<const Shape> shape;
  std::shared_ptr<const MeshCollider> collider;
  Progress progress;
  std::optional<Task<>> task;

  /// `work` is to fill this in.
  void begin(Task<> work) { task.emplace(std::move(work)).begin(progress); }

  /// Appends a plain struct to `numbers`; see packing.h.
  template <class Record>
  void pack(const Record& record) {
    Packer{numbers}(record);
  }
};

/// A new one, if there is none with this id.
[[nodiscard]] Preparation& preparationOf(Self& self, std::uint32_t id);

}  // namespace decant::bindings
