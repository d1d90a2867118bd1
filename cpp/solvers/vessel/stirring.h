#pragma once

#include <optional>
#include <span>

#include "geometry/solids/patches.h"
#include "solvers/vessel/vessel_liquid.h"

namespace decant {

/// What a collider or another vessel does in a vessel's liquid in one step. The solid goes where it
/// is put, so only the liquid answers: by its level, its waves and its swirl.
class Stirring {
 public:
  /// `rivals` are the smaller vessels near `host`. What lies in one of those is not in its liquid.
  Stirring(const Vessel& host, std::span<const Vessel* const> rivals)
      : host_(host), rivals_(rivals) {}

  /// Nothing if no part of the solid is in the liquid or about to be. `bulk` is the room that the
  /// solid takes up, and `patches` are its surface.
  [[nodiscard]] std::optional<Intruder> measure(const Obstacle& solid, const ImmersedSolid& bulk,
                                                const Patches& patches);
  /// Gives the host the waves, the swirl and the eddies of the solid that was last measured.
  void applyTo(Vessel& host, double dt) const;

  /// The solid's volume over its area, m. It is known once a solid has been found to intrude.
  [[nodiscard]] double bluntness() const { return bluntness_; }

 private:
  /// Liquid that the solid pushes away, or draws in, as the surface feels it.
  struct Source {
    double flow = 0.0;  ///< m³/s.
    Vec3 moment{0.0};   ///< That times where it is.
  };

  [[nodiscard]] bool isInLiquidSpace(const Vec3& point) const;
  /// The patch and its velocity through the vessel are in the host's frame.
  void addPatch(const Patch& patch, const Vec3& velocity, double depth);

  const Vessel& host_;
  std::span<const Vessel* const> rivals_;
  Id solid_ = kNoId;
  double top_ = 0.0;  ///< The height of the cavity's highest point, m.
  double bluntness_ = 0.0;
  double grain_ = 0.0;
  double spin_ = 0.0;      ///< Of the liquid within the vessel, rad/s.
  double torque_ = 0.0;    ///< On the liquid, about the way up, N·m.
  double grip_ = 0.0;      ///< How much that falls for each rad/s that the liquid gains.
  double wetArea_ = 0.0;   ///< m².
  double slipping_ = 0.0;  ///< The square of its speed through the liquid, summed over that area.
  Source pushed_;
  Source drawn_;
};

}  // namespace decant
