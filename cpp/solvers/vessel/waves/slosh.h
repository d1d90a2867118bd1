#pragma once

#include <array>
#include <memory>
#include <span>
#include <utility>

#include "geometry/primitives.h"
#include "numerics/modes/mode_set.h"

namespace decant {

/// The liquid that a set of modes belongs to, in the vessel's frame.
struct Pool {
  Vec3 up = kUnitY;
  double volume = 0.0;  ///< Under the surface, m³.

  bool operator==(const Pool&) const = default;

  static void fields(auto& self, auto& visit) { visit(self.up, self.volume); }
};

/// What lies on the two sides of a surface. Over the free surface there is nothing.
struct Stratification {
  double gravity = 0.0;       ///< m/s².
  double tension = 0.0;       ///< N/m.
  double viscosity = 0.0;     ///< Kinematic, m²/s.
  double lowerDensity = 1.0;  ///< kg/m³.
  double upperDensity = 0.0;
  double upperDepth = 0.0;  ///< m.

  /// A mode's ω² over the restoring acceleration, 1/m. For two layers it is that of Stokes (1847).
  [[nodiscard]] double kappaOf(const Mode& mode) const;
  /// rad/s.
  [[nodiscard]] double frequencyOf(const Mode& mode) const;

 private:
  [[nodiscard]] double densityJump() const;
};

/// What one step of a vessel's motion does to its liquid, in the vessel's frame.
struct Forcing {
  Vec3 up = kUnitY;
  Vec3 pivot{0.0};
  Vec3 push{0.0};     ///< What gravity adds to the liquid's velocity, less what `pivot` gains, m/s.
  Vec3 turning{0.0};  ///< The vessel's angular velocity, rad/s.
  Vec3 turningChange{0.0};  ///< The change in that, rad/s.
  Vec3 tilting{0.0};        ///< The rate of change of `up`, 1/s.
  double swirl = 0.0;       ///< The angle by which the liquid turns in the vessel, about `up`.
};

/// The waves on one surface: a damped oscillator for each mode. An amplitude is a height over the
/// surface's mean plane, and a rate is the speed of the liquid itself, whatever that plane does.
class Slosh {
 public:
  /// Only `share` of the forcing drives this surface. An interface gets the rest by following the
  /// free surface.
  void step(const Forcing& forcing, double share, const Stratification& stratification, double dt);
  /// The mean plane's normal changes by this much, and the liquid stays where it is.
  void tiltPlane(const Vec3& change);
  /// Heaps `volume` m³ at a point, falling at `speed`. A negative volume digs a hollow.
  void heap(const Vec3& point, double volume, double speed);
  /// Scales the waves down if they are too steep to stand, or taller than `tallest` metres.
  /// Returns the share that it takes off.
  double limit(double volume, double tallest);
  /// Takes the shape that fits a height and a rising speed at each of its modes' samples. Returns
  /// the root mean square of the heights that it cannot hold, m.
  double assume(std::span<const Vec2> surface, double gravity);
  void damp(double share) {
    for (double& rate : rates_) rate *= 1.0 - share;
  }
  void calm();
  void growOlder(double dt) { age_ += dt; }

  /// Carries the surface and its speed over to other modes, as nearly as those can hold them.
  void adopt(const Pool& pool, std::shared_ptr<const ModeSet> modes);
  /// Gives a restored surface back the modes of its pool.
  void reattach(std::shared_ptr<const ModeSet> modes) { modes_ = std::move(modes); }
  /// How unlike `pool` is to the one that its modes belong to: roughly their relative error.
  [[nodiscard]] double misfitTo(const Pool& pool) const;

  [[nodiscard]] bool hasModes() const { return modes_ && modes_->count > 0; }
  [[nodiscard]] const std::shared_ptr<const ModeSet>& modes() const { return modes_; }
  [[nodiscard]] const Pool& pool() const { return pool_; }
  /// How long it has been awake with these modes, s.
  [[nodiscard]] double age() const { return age_; }
  /// The height to which its waves swing, m.
  [[nodiscard]] double swing() const { return swing_; }
  /// No crest is taller than this, m.
  [[nodiscard]] double crestBound() const;
  /// Its shape is a plane of slope `skirt`, plus its modes at these amplitudes.
  [[nodiscard]] PerMode amplitudesAfter(double seconds) const;
  [[nodiscard]] const Vec3& skirt() const { return skirt_; }
  /// The liquid's velocity `depth` under a point of the surface, as a mean within `radius` of it.
  [[nodiscard]] Vec3 flowAt(const Vec3& point, double depth, double radius) const;

  /// See `Waves::calmingVelocity`.
  [[nodiscard]] Vec3 calmingVelocity(const Vec3& lean, double gravity, const Range& band) const;

  static void fields(auto& self, auto& visit) {
    visit(self.pool_, self.age_, self.swing_, self.tilting_, self.amplitudes_, self.rates_,
          self.skirt_, self.skirtRate_);
  }

 private:
  using Amplitudes = std::array<double, kModeCount>;

  [[nodiscard]] std::span<const Mode> activeModes() const;
  void swirl(double angle);
  void stepSkirt(const Vec3& push, const Stratification& stratification, double dt);

  Pool pool_;
  std::shared_ptr<const ModeSet> modes_;  ///< Follows from `pool_`, so snapshots leave it out.
  double age_ = 0.0;
  double swing_ = 0.0;
  Vec3 tilting_{0.0};
  Amplitudes amplitudes_{};
  Amplitudes rates_{};
  /// The modes can make up all of a tilted plane except a band near the wall, about a tenth of the
  /// plane's height, which is called the skirt. One more oscillator stands for the finer modes that
  /// would make it. Its value is a slope.
  Vec3 skirt_{0.0};
  Vec3 skirtRate_{0.0};
};

}  // namespace decant
