#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "coupling/liquids.h"
#include "solvers/common/particle_liquid.h"

namespace decant {

/// Reads the particles round a solid that they cannot enter, for the surface and the flow that
/// would be there without it. It keeps only scratch storage.
///
/// The particles are counted in upright columns. A column's surface follows from how full its top
/// layers are, which spray does not move, and a plane is fitted to the columns beside the solid.
class AmbienceSurvey {
 public:
  /// How far from a solid it looks, in spacings.
  static constexpr double kReach = 4.0;

  /// It looks at every particle once. Liquid behind one of the `walls` does not wet the solid.
  [[nodiscard]] Ambience round(const Collider& solid, const Pose& pose,
                               const ParticleLiquid& liquid, const Vec3& up,
                               std::span<const Obstacle> walls);

 private:
  /// Bins on a lattice that stays put as the solid moves. Lengths are in spacings, and y is up.
  struct Bins {
    Vec3f low{0.0F};
    Vec3f size{0.0F};
    glm::ivec3 counts{0};
  };

  void lay(const Vec3f& center, float reach);
  /// The height of the liquid in a column, over the bottom of the bins.
  [[nodiscard]] std::optional<double> heightIn(int column) const;

  Bins bins_;
  std::vector<std::uint32_t> counts_;  ///< Column by column, from the bottom.
};

}  // namespace decant
