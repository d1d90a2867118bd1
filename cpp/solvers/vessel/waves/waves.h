#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <vector>

#include "solvers/common/layers.h"
#include "solvers/vessel/waves/forcing_filter.h"
#include "solvers/vessel/waves/relief.h"
#include "solvers/vessel/waves/slosh.h"

namespace decant {

/// All that moves a vessel's surfaces off their planes: waves on the free surface and between the
/// layers, and the liquid's spin. Points are in the vessel's frame.
class Waves {
 public:
  /// The free surface, and the interfaces from the bottom. Further ones only follow the first.
  static constexpr std::size_t kMostSurfaces = 8;

  /// What lies under the free surface, for a mode's frequency.
  [[nodiscard]] static Stratification freeStratification(const Layers& layers, double gravity);

  void step(const VesselKinematics& kinematics, const Layers& layers, double dt);
  /// The vessel is put at rest with no jolt. Its waves stay unless it is turned far over.
  void jump(const VesselKinematics& kinematics);
  /// Felt gravity changes at once, and the mean plane leaves the liquid behind.
  void feel(const VesselKinematics& kinematics, const Layers& layers);
  /// Heaps `volume` m³ on the free surface, falling at `speed`.
  void heap(const Vec3& point, double volume, double speed, const Layers& layers);
  /// Turns the liquid faster about the way up by this much, rad/s.
  void addSpin(double gain) { spin_ += gain; }
  /// Takes a share of their speed from the waves, as things that float in them do.
  void damp(double share);
  /// Like `heap`, but however faint its waves are, they ring on until they have nearly died.
  void knock(const Vec3& point, double volume, const Layers& layers);
  /// Takes up the motion of liquid that has stopped churning. See `Slosh::assume`.
  double assume(std::span<const Vec2> surface, double spin, double gravity);
  void calm();

  /// Whether nothing is left that could be seen.
  [[nodiscard]] bool isCalm() const;
  /// Its free surface is exactly its mean plane, and is not leaving that.
  [[nodiscard]] bool isFlat() const;
  /// The free surface is nowhere much higher than this over its plane, m.
  [[nodiscard]] double crestBound() const;
  /// The height to which the free surface's waves swing, m.
  [[nodiscard]] double swing() const { return surfaces_.empty() ? 0.0 : surfaces_.front().swing(); }
  /// The share of that which the last step cut off, as too steep to stand.
  [[nodiscard]] double broken() const { return broken_; }
  /// The velocity of the vessel, as far as the waves have felt it.
  [[nodiscard]] const Twist& feltVelocity() const { return forcingFilter_.velocity(); }
  /// See `ForcingFilter::meanUp`.
  [[nodiscard]] Vec3 meanUp() const { return forcingFilter_.meanUp(); }
  /// Felt gravity over the last second or so, which is what a meniscus can follow. m/s².
  [[nodiscard]] double meanGravity() const { return forcingFilter_.meanGravity(); }
  /// See `ForcingFilter::acceleration`.
  [[nodiscard]] const Vec3& acceleration() const { return forcingFilter_.acceleration(); }
  /// The free surface's modes, or null if it has none.
  [[nodiscard]] const ModeSet* freeModes() const;
  /// The free surface's modes if they are those of `pool` to within rounding, or else null.
  [[nodiscard]] std::shared_ptr<const ModeSet> modesFor(const Pool& pool) const;
  /// How fast the free surface's motion fades with depth, 1/m.
  [[nodiscard]] double fadeRate() const;
  /// See `Slosh::flowAt`.
  [[nodiscard]] Vec3 flowAt(const Vec3& point, double depth, double radius) const;
  /// The velocity that the vessel would need, to damp the free surface's swing critically. That is
  /// its swing about a plane whose normal is `lean` from the mean plane's. Waves under the `band`,
  /// in rad/s, are damped less, and those over it not at all.
  [[nodiscard]] Vec3 calmingVelocity(const Vec3& lean, double gravity, const Range& band) const {
    return surfaces_.empty() ? Vec3{0.0} : surfaces_.front().calmingVelocity(lean, gravity, band);
  }
  /// Of the liquid about the way up, rad/s.
  [[nodiscard]] double spin() const { return spin_; }
  /// How long its slowest wave takes to come back, s; 0 if it has none.
  [[nodiscard]] double period() const;
  /// How long after a slow tilt the free surface follows it, s. Only a thick liquid's is felt.
  [[nodiscard]] double lag(const Layers& layers, double gravity) const;
  /// The top of a layer, `seconds` after the last step. `surface` is the free surface's plane.
  [[nodiscard]] Relief reliefOf(std::size_t layer, const Layers& layers, const Plane& surface,
                                double seconds) const;

  /// Makes room for the surfaces of these layers, and returns them.
  std::span<Slosh> surfacesOf(const Layers& layers);
  [[nodiscard]] std::span<Slosh> surfaces() { return surfaces_; }
  /// The pool that a surface's modes should belong to.
  [[nodiscard]] Pool poolUnder(std::size_t surface, const Layers& layers,
                               const Quat& rotation) const;

  static void fields(auto& self, auto& visit) {
    visit(self.forcingFilter_, self.spin_, self.bowl_, self.knocked_, self.surfaces_);
  }

 private:
  /// The share of the free surface's waves that the top of a layer simply follows.
  [[nodiscard]] double shareCarriedTo(std::size_t layer, const Layers& layers) const;
  [[nodiscard]] double bowlOver(double volume) const;
  void stepInterface(std::size_t layer, const Forcing& forcing, const Layers& layers,
                     double gravity, double dt);
  void spinUp(double vesselSpin, const Stratification& stratification, double dt);

  ForcingFilter forcingFilter_;
  double spin_ = 0.0;     ///< Of the liquid about the way up, rad/s.
  double bowl_ = 0.0;     ///< The paraboloid that the spin would make, over r², 1/m.
  double knocked_ = 0.0;  ///< How tall the last knock left its waves, m; 0 once they are calm.
  std::vector<Slosh> surfaces_;
  double broken_ = 0.0;  ///< It is read only in the step that sets it.
};

}  // namespace decant
