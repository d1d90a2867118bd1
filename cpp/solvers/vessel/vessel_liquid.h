#pragma once

#include <span>
#include <vector>

#include "coupling/liquid_query.h"
#include "geometry/solids/solid_shape.h"
#include "solvers/vessel/vessel.h"

namespace decant {

/// A solid that takes up room in a vessel.
struct ImmersedSolid {
  const Collider* solid = nullptr;
  Pose pose;  ///< In world space.
  /// If it is the wall of another vessel, that one's cavity, which keeps this liquid out as well.
  const Shape* cavity = nullptr;
  double share = 1.0;  ///< See `Intruder`.

  /// What it displaces under a plane of its own frame.
  [[nodiscard]] Cut cutBelow(const Plane& plane) const;
  [[nodiscard]] double volume() const;
};

/// A floating body's shape, and its pose in world space.
struct PlacedShape {
  const SolidShape* shape = nullptr;
  Pose pose;
};

/// The vessel that holds a solid, or null. Of nested vessels it is the innermost.
[[nodiscard]] const Vessel* vesselHolding(std::span<const Vessel> vessels, const SolidShape& solid,
                                          const Pose& pose);

/// The liquid of one vessel at one instant, with its layers and their waves. While it churns, it is
/// one layer of their mean.
class VesselLiquid final : public LiquidQuery {
 public:
  /// The liquid at its present levels, with the vessel at `vesselPose` and the waves `seconds` on
  /// from its last step. The vessel must outlive the readings.
  void fill(const Vessel& vessel, const Pose& vesselPose, double seconds);
  /// Like `fill`, with the levels at which the liquid makes room for exactly these solids. Returns
  /// their volume under each layer's top, until the next call.
  std::span<const double> fillAround(const Vessel& vessel, const Pose& vesselPose,
                                     std::span<const ImmersedSolid> immersed);

  [[nodiscard]] Overview overview() const override;
  [[nodiscard]] bool encloses(const Vec3& point) const override;
  /// Of the liquid at rest, without its waves.
  [[nodiscard]] double pressureAt(const Vec3& point) const override;
  [[nodiscard]] Vec3 liftAt(const Vec3& point) const override;
  [[nodiscard]] Twist flowAt(const Vec3& point, double radius) const override;
  [[nodiscard]] double depthAt(const Vec3& point) const override;
  [[nodiscard]] std::size_t layerAt(const Vec3& point) const override;
  [[nodiscard]] const Medium& mediumOf(std::size_t layer) const override;
  [[nodiscard]] Plane topOf(std::size_t layer, const Pose& pose, double radius) const override;

  /// The area of a solid's waterplane in the free surface without its waves, m².
  [[nodiscard]] double waterplaneOf(const ImmersedSolid& immersed) const;
  /// Of the free surface and the waterplanes in it, m². Known after `fillAround`.
  [[nodiscard]] double area() const { return area_; }

  /// The liquid's mass times its centre, less the vessel's position, with these afloat in it. kg·m.
  [[nodiscard]] Vec3 massMoment(std::span<const PlacedShape> afloat) const;

 private:
  struct Top {
    Plane plane;  ///< In the vessel's frame.
    Relief relief;

    [[nodiscard]] double depthOf(const Vec3& point) const {
      return plane.depthOf(point) + relief.heightAt(point);
    }
  };

  void begin(const Vessel& vessel, const Pose& vesselPose);
  void addWaves(double seconds);
  [[nodiscard]] Vec3 calmMoment(std::span<const PlacedShape> afloat) const;
  /// A plane of the vessel's frame in that of a solid.
  [[nodiscard]] Plane seenFrom(const Pose& pose, const Plane& plane) const;
  [[nodiscard]] Plane surfaceOver(const Top& top, const Vec3& point, double radius) const;

  const Vessel* vessel_ = nullptr;
  Pose vesselPose_;
  Vec3 up_ = kUnitY;  ///< In the vessel's frame.
  std::vector<Top> tops_;
  const ChurnQuery* churn_ = nullptr;  ///< Null unless it has liquid that churns.
  Medium churned_;
  std::vector<double> solids_;
  double area_ = 0.0;
  double openShare_ = 1.0;  ///< Of the free surface, that no body takes up.
};

}  // namespace decant
