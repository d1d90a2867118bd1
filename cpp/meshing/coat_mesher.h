#pragma once

#include <array>
#include <cstdint>

#include "meshing/render_mesh.h"
#include "solvers/jet/coat.h"

namespace decant {

/// Draws a coat as a ball that is shrunk onto its solid, and then swollen by its thickness.
class CoatMesher {
 public:
  /// Appends it to `out`, with its solid at `pose`.
  void fill(const Coat& coat, const Collider& solid, const Pose& pose, const Vec3& up, Dyes dyes,
            RenderMesh& out);

 private:
  static constexpr std::uint32_t kSides = 24;
  static constexpr std::uint32_t kRings = 21;

  struct Point {
    Vec3 position{0.0};
    Vec3 normal{0.0};
  };

  void wrap(const Coat& coat, const Collider& solid);

  // What `skin_` was made for.
  Id solid_ = kNoId;
  double area_ = 0.0;
  Vec3 center_{0.0};
  std::array<Point, std::size_t{kSides} * kRings> skin_;  ///< In the solid's frame, top ring first.
};

}  // namespace decant
