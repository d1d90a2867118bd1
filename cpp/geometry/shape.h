#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "geometry/closed_mesh.h"
#include "geometry/collider.h"
#include "geometry/primitives.h"

namespace decant {

/// An opening of a cavity.
struct Mouth {
  Vec3 center{0.0};
  Vec3 normal = kUnitY;  ///< Out of the cavity.
  double area = 0.0;
  double perimeter = 0.0;
  bool hasLid = true;  ///< It is shut while its vessel is closed.
  /// How far the wall reaches out past the rim, m, unless that is the vessel's wall thickness.
  std::optional<double> lipWidth;
  /// Of the end of a spout that is cut on the slant: the way that the spout runs, within the mouth.
  std::optional<Vec3> heading;
};

/// A straight piece of a rim, running anticlockwise about its mouth's normal.
struct RimEdge {
  Vec3 from;
  Vec3 to;

  [[nodiscard]] Vec3 middle() const { return 0.5 * (from + to); }
  [[nodiscard]] double length() const { return glm::distance(from, to); }
};

/// The cavity of a vessel, in the vessel's own frame, closed off by its mouths. It never changes,
/// so bodies and threads share it.
class Shape {
 public:
  virtual ~Shape() = default;

  [[nodiscard]] virtual double volume() const = 0;
  [[nodiscard]] virtual Cut cutBelow(const Plane& plane) const = 0;
  [[nodiscard]] virtual Range heightsAlong(const Vec3& up) const = 0;
  [[nodiscard]] virtual Sphere bounds() const = 0;
  [[nodiscard]] virtual bool contains(const Vec3& point) const = 0;
  /// To the cavity's surface, m; negative inside.
  [[nodiscard]] virtual double distanceTo(const Vec3& point) const = 0;

  [[nodiscard]] virtual std::span<const Mouth> mouths() const = 0;
  [[nodiscard]] virtual Vec3 lowestRimPoint(std::size_t mouth, const Vec3& up) const = 0;
  /// Replaces `edges` with the part of a mouth's rim that lies under the plane, in order.
  virtual void rimBelow(std::size_t mouth, const Plane& plane,
                        std::vector<RimEdge>& edges) const = 0;
  [[nodiscard]] virtual std::size_t mostRimEdges() const = 0;

  /// Triangles that follow the cavity closely and stay inside it.
  [[nodiscard]] virtual const ClosedMesh& mesh() const = 0;
  /// The solid round the cavity, with the lids on if `shut`.
  [[nodiscard]] virtual std::unique_ptr<Collider> makeWall(double thickness, bool shut) const = 0;

  /// The most that it holds with `up` upwards: the volume under its lowest point of rim.
  [[nodiscard]] double capacity(const Vec3& up) const;

  /// The plane that leaves `liquidVolume` under it. More than the cavity's volume stands on its
  /// mouths as a column. A good `guess` at the height saves cuts.
  [[nodiscard]] Plane surfaceFor(double liquidVolume, const Vec3& up, double guess) const;
  /// The inverse of `surfaceFor`.
  [[nodiscard]] double liquidBelow(const Plane& surface) const;
  /// Of all its mouths together, m².
  [[nodiscard]] double mouthArea() const;
};

}  // namespace decant
