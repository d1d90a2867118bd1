#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "base/split_mix.h"
#include "coupling/churn_query.h"
#include "numerics/flip/liquid_flow.h"
#include "solvers/churn/cavity_mover.h"

namespace decant {

/// The part of a solid that is in one cell. The grid takes its wet share for liquid that moves with
/// the solid, so the real liquid makes room for it and is dragged along (Carlson, Mucha and Turk
/// 2004).
struct Lump {
  Vec3f place{0.0F};  ///< In cells.
  Vec3f velocity{0.0F};
  float share = 0.0F;  ///< Of the cell.
  float wet = 0.0F;    ///< The share of that which displaces liquid.

  /// Of the liquid that it stands for, in particles.
  [[nodiscard]] float mass() const { return kParticlesInCell * share * wet; }

  static void fields(auto& self, auto& visit) {
    visit(self.place.x, self.place.y, self.place.z, self.velocity.x, self.velocity.y,
          self.velocity.z, self.share, self.wet);
  }
};

struct ChurnState {
  GridFrame grid;  ///< In the vessel's frame.
  bool isShut = false;
  std::vector<Particle> particles;
  std::vector<Lump> lumps;
  LiquidCells cells;
  Field pressureSum;  ///< Each cell's pressure times the time for which it acted.
  double pressureTime = 0.0;
  Vec3 given{0.0};  ///< The momentum that the walls gave in that time, over the density, m⁴/s.
  double topSpeed = 0.0;  ///< In the liquid, in cells a second.
  SplitMix random;
  double calmness = 1.0;  ///< See `ChurnQuery::calmness`.

  static void fields(auto& self, auto& visit) {
    visit(self.grid, self.isShut, self.particles, self.lumps, self.cells, self.pressureSum,
          self.pressureTime, self.given, self.topSpeed, self.random, self.calmness);
  }
};

/// What one step of a vessel's motion does to its liquid, in the vessel's frame.
struct Shaking {
  double dt = 0.0;
  double weight = 0.0;       ///< The size of the world's gravity, m/s².
  double viscosity = 0.0;    ///< Kinematic, m²/s.
  double sinceShaken = 0.0;  ///< s.
  bool isShut = false;
  Vec3 pivot{0.0};
  Vec3 push{0.0};     ///< What gravity adds to the liquid's velocity, less what `pivot` gains, m/s.
  Vec3 turning{0.0};  ///< The vessel's angular velocity, rad/s.
  Vec3 turningChange{0.0};
};

/// A solid in the vessel's frame.
struct ChurnedSolid {
  const Collider* solid = nullptr;
  Pose pose;
  Twist velocity;
};

/// A vessel's liquid as FLIP particles on a grid that is fixed in the vessel. The particles carry
/// only shape and momentum. The vessel keeps the volume, and their number follows that.
class Churn final : public ChurnQuery {
 public:
  /// How the liquid moves as a whole.
  struct Stir {
    double spin = 0.0;    ///< About an axis through its centroid, rad/s.
    double speed = 0.0;   ///< The root mean square of the rest of its velocity, m/s.
    double eddies = 0.0;  ///< The same, less its mean velocity.
  };

  /// The cell size, m, at which `volume` m³ costs this share of the work that is allowed.
  [[nodiscard]] static double cellSizeFor(const CavityMap& map, double volume, double share);
  /// False of a thin, winding cavity, in which even the whole budget leaves no room for a particle.
  [[nodiscard]] static bool canResolve(const CavityMap& map, double volume);
  /// Whether a state that was read from bytes stays in its grid, and that fits the cavity.
  [[nodiscard]] static bool fits(const ChurnState& state, const CavityMap& map);

  /// With no particles.
  Churn(std::shared_ptr<const CavityMap> map, double cellSize, bool isShut);
  Churn(std::shared_ptr<const CavityMap> map, ChurnState state);

  /// Puts `volume` m³ of particles in the places where `depthAt` is greatest.
  void seed(double volume, const std::function<double(const Vec3&)>& depthAt,
            const std::function<Vec3(const Vec3&)>& flowAt);
  /// Moves to another grid, on which the same liquid is `volume` m³ of other particles.
  void regrid(double cellSize, double volume);
  /// Adds or removes particles, to stand for `volume` m³. Those highest along `up` go. New ones
  /// come in as `inflow` does, or are spread through the liquid if it is null.
  void resize(double volume, const Vec3& up, const Leaver* inflow);
  /// Takes in the solids that it will meet in the coming step.
  void admit(std::span<const ChurnedSolid> solids);
  /// Returns what has left, until the next call.
  std::span<const Leaver> step(ThreadPool& threads, const Shaking& shaking);
  void setCalmness(double calmness) { state_.calmness = calmness; }
  /// The pressure's mean starts afresh with the next step.
  void beginFrame() { isFrameNew_ = true; }

  [[nodiscard]] double depthAt(const Vec3& point) const override;
  [[nodiscard]] Plane surfaceAround(const Sphere& solid) const override;
  [[nodiscard]] Vec3 flowAround(const Sphere& solid) const override;
  [[nodiscard]] double presentPressureAt(const Vec3& point) const override;
  [[nodiscard]] std::optional<double> meanPressureAt(const Vec3& point) const override;
  [[nodiscard]] Vec3 centroid() const override;
  [[nodiscard]] double calmness() const override { return state_.calmness; }
  [[nodiscard]] Stir stirAbout(const Vec3& axis) const;
  /// The share of it that is over a plane.
  [[nodiscard]] double shareOver(const Plane& plane) const;
  /// Where the surface is along `up` from a point, within `reach` metres, and how fast it rises.
  [[nodiscard]] Vec2 surfaceOver(const Vec3& point, const Vec3& up, double reach) const;

  [[nodiscard]] const ChurnState& state() const { return state_; }
  [[nodiscard]] const CavityMap& map() const { return *map_; }
  [[nodiscard]] double cellSize() const { return state_.grid.cellSize; }
  [[nodiscard]] double spacing() const { return cellSize() / kSpacingsInCell; }
  [[nodiscard]] double particleVolume() const { return cube(spacing()); }

 private:
  /// Its parts point to each other.
  struct Workspace {
    explicit Workspace(const GridFrame& frame);

    Grid grid;
    SolidField solids;
    Lattices lattices;
    LiquidFlow flow;
  };

  /// What makes the mean pressure push on the walls as hard as they have pushed on the particles.
  struct Balance {
    /// The grid takes liquid that is half air for whole liquid, so its pressure is scaled by this.
    double scale = 1.0;
    /// It knows nothing of spray, which adds the part of this that is along a wall's normal.
    Vec3 spray{0.0};
  };

  [[nodiscard]] Vec3 pointOf(const Particle& particle) const {
    return state_.grid.origin + Vec3{particle.position} * spacing();
  }
  [[nodiscard]] std::size_t countFor(double volume) const;
  void layGrid(double cellSize);
  void prepare();
  void enclose();
  void resample(std::size_t count);
  [[nodiscard]] Vec3f jitter(float size);
  void turn(const Shaking& shaking, double share);
  /// Returns the momentum that the walls have given, in particles times cells a second.
  Float4 move(const FlipSubstep& step);
  /// Brings `flow_` up to date with the particles, and `space_` with the lumps.
  void surveyFlow();
  void surveySpace();
  /// Finds how wet each lump of one solid is.
  void wet(std::span<Lump> solid) const;
  void forCellsAround(const Sphere& solid, const auto& use) const;
  /// A field of the cells that were solved for, carried on to the walls.
  [[nodiscard]] double pressureIn(const Field& field, const Vec3& point) const;
  [[nodiscard]] Balance findBalance() const;
  /// Trilinear in a field of the cells' centres.
  [[nodiscard]] Float4 interpolate(std::span<const Float4> field, const Vec3& point) const;

  std::shared_ptr<const CavityMap> map_;
  ChurnState state_;

  // These follow from the state, or affect nothing.
  std::unique_ptr<Workspace> work_;
  /// For each cell: the liquid's velocity in m/s times its fill, and then that fill.
  std::vector<Float4> flow_;
  /// For each cell: its room, the share of it that is solid, and the share that is wet solid.
  std::vector<Float4> space_;
  CavityMover mover_;
  std::vector<Lump> movingLumps_;
  std::vector<std::size_t> lumpEnds_;
  mutable std::vector<Float4> nearCells_;
  mutable std::optional<Balance> balance_;
  std::vector<Leaver> leavers_;
  std::vector<Particle> resampled_;
  bool isFrameNew_ = false;
};

}  // namespace decant
