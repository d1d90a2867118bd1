#pragma once

#include <emscripten/bind.h>

#include <cmath>
#include <functional>
#include <memory>
#include <new>
#include <optional>
#include <vector>

#include "base/archive.h"
#include "base/error.h"
#include "bindings/packing.h"
#include "bindings/records.h"
#include "systems/common/point_cloud.h"
#include "systems/system_list.h"
#include "world/clip.h"
#include "world/drawing.h"
#include "world/world.h"

namespace decant::bindings {

struct Preparation;

/// What JavaScript holds: a world, and the buffers that the views it is given point into.
/// The wrapper has checked every argument and id before it calls. A binding only forwards.
struct FluidWorld {
  std::unique_ptr<World> world;
  std::vector<std::unique_ptr<Clip>> clips;  ///< By their keys. A removed one leaves a gap.
  std::vector<std::shared_ptr<Preparation>> preparations;
  Drawing drawing;
  PointCloud cloud;
  const RenderMesh* drawn = nullptr;
  Bytes bytes;
  std::vector<double> numbers;
  std::vector<float> floats;
  std::vector<Vec3f> points;
  FailureRecord failure;

  /// Runs `action` and returns true, or keeps its error in `failure` and returns false. An
  /// exception that left the module would leave the module's stack unwound only in part.
  bool attempt(const auto& action) {
    try {
      action();
      return true;
    } catch (const Error& error) {
      failure = {.code = nameOf(error.code()), .message = error.what()};
    } catch (const std::bad_alloc&) {
      failure = {.code = "out-of-memory", .message = "The world is out of memory; remove things."};
    }
    return false;
  }

  /// A view of one plain struct as numbers; see packing.h.
  template <class Record>
  DoubleView pack(const Record& record) {
    return listNumbers([&](const auto& add) { add(record); });
  }

  /// The same for a record of each of `things`.
  template <class Record, class ToRecord = std::identity>
  DoubleView packEach(const auto& things, const ToRecord& toRecord = {}) {
    return listNumbers([&](const auto& add) {
      for (const auto& thing : things) add(static_cast<const Record&>(toRecord(thing)));
    });
  }

  /// A view of the numbers or vectors that `fill` appends to an empty list. It is for values that
  /// are all alike, such as ids.
  DoubleView listNumbers(const auto& fill) {
    numbers.clear();
    fill([this](const auto& value) { Packer{numbers}(value); });
    return viewOf<DoubleView, double>(numbers);
  }

  [[nodiscard]] const WorldState& state() const { return world->state(); }

 private:
  static const char* nameOf(ErrorCode code) {
    switch (code) {
      case ErrorCode::kInvalidShape:
        return "invalid-shape";
      case ErrorCode::kLimitExceeded:
        return "limit-exceeded";
      case ErrorCode::kInvalidSnapshot:
        return "invalid-snapshot";
      case ErrorCode::kRemoved:
        return "removed";
      case ErrorCode::kImpossiblePour:
        return "impossible-pour";
      case ErrorCode::kInvalidArgument:
        break;
    }
    return "invalid-argument";
  }
};

using Self = FluidWorld;
using Class = emscripten::class_<FluidWorld>;

[[nodiscard]] inline Pose poseOf(const Vec3& position, const Quat& rotation) {
  return {.position = position, .rotation = glm::normalize(rotation)};
}

/// The wrapper passes an option that was left out as NaN.
[[nodiscard]] inline std::optional<double> unlessNaN(double value) {
  return std::isnan(value) ? std::nullopt : std::optional(value);
}

// Each adds some methods, and is in a file of its own. So is `bindXSystem` for each `XSystem`.
void bindAllSystems(const Class& type);
void bindClips(const Class& type);
void bindDrawing(const Class& type);
void bindLaws(const Class& type);
void bindParticleLiquids(const Class& type);
#define DECANT_DECLARE(Name) void bind##Name(const Class& type);
DECANT_FOR_EACH_SYSTEM(DECANT_DECLARE)
#undef DECANT_DECLARE
void bindPreparations(const Class& type);

}  // namespace decant::bindings
