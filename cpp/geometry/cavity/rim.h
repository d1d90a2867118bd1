#pragma once

#include <cstdint>
#include <vector>

#include "geometry/mesh/mesh_collider.h"
#include "geometry/shape.h"

// A lining is the wall of a cavity: a manifold mesh that faces out of it, open at its mouths.

namespace decant {

/// One of the loops at which a lining is open.
struct Rim {
  std::vector<std::uint32_t> vertices;  ///< Anticlockwise about the mouth's normal.
  Mouth mouth;
};

/// The centre, normal, area and perimeter of a closed line, which need not be flat.
[[nodiscard]] Mouth mouthWithin(std::span<const Vec3> loop);

/// Drops the thin triangles that hang from a rim by one edge, and so make it double back.
Task<> trimSlivers(TriangleMesh& lining);

/// Widest first.
[[nodiscard]] std::vector<Rim> rimsOf(const TriangleMesh& lining);

/// A few points spread over a mouth, clear of its rim.
[[nodiscard]] std::vector<Vec3> pointsAcross(const TriangleMesh& lining, const Rim& rim);

/// Whether all of a rim is in plain view of its centre.
[[nodiscard]] bool isStarShaped(const TriangleMesh& lining, const Rim& rim);

/// Closes a mouth with triangles between its rim's own vertices, or those and its centre. So no
/// part of them is ever lower than the rim.
void cap(TriangleMesh& lining, const Rim& rim);

/// A lining with a cap on every mouth.
[[nodiscard]] Barrier cappedSolid(TriangleMesh lining);
Task<double> volumeWithin(const TriangleMesh& lining);

/// What a lining holds to the lowest point of any rim.
[[nodiscard]] double uprightCapacity(TriangleMesh lining);

/// Closes a crack, however it winds, by always bridging it where it is narrowest.
void stitch(TriangleMesh& lining, const Rim& rim);

/// The closed solid between a lining and a copy of it `thickness` further out.
[[nodiscard]] TriangleMesh thickened(const TriangleMesh& lining, double thickness);

}  // namespace decant
