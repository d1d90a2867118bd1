#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "geometry/sphere_sieve.h"
#include "meshing/body_mesher.h"
#include "solvers/vessel/mode_keeper.h"
#include "solvers/vessel/surface_probe.h"
#include "solvers/vessel/vessel_liquid.h"
#include "systems/vessel/patch_library.h"
#include "systems/vessel/shape_library.h"
#include "world/system.h"

namespace decant {

struct BodyOptions {
  Profile profile;
  Profile outside;             ///< See `RevolvedShape`.
  std::uint32_t shapeKey = 0;  ///< From `readVessel`, in place of a profile.
  Pose pose;
  double wallThickness = 0.002;  ///< m.
  bool dribbles = false;
  double heatTransfer = kUsualHeatTransfer;  ///< W/m²K.
  bool isStratified = false;
  std::vector<NamedLiquid> contents;
};

/// A body's liquid at one point.
struct BodySample {
  std::uint32_t layer = 0;  ///< Among `Vessel::strata`.
  double viscosity = 0.0;   ///< At its temperature, Pa·s.
  double turbidity = 0.0;   ///< With the droplets of other phases, 1/m.
  double pressure = 0.0;    ///< Above the air's, Pa.
  Vec3 velocity{0.0};
};

/// Hears of all the liquid that falls into vessels, and of each pose that the application gives
/// one.
class VesselListener {
 public:
  virtual ~VesselListener() = default;

  virtual void noteInflow(Id body, Id source, double volume) = 0;
  virtual void notePlaced(Id body) = 0;
};

/// Draws the vessels that have a `churn`.
class ChurnPainter {
 public:
  virtual ~ChurnPainter() = default;

  virtual void paint(const Vessel& vessel, RenderMesh& out) const = 0;
};

/// How far the vessels have kept up with `Solids::rearrangements`.
struct SolidWatch {
  std::uint32_t rearrangementsSeen = 0;

  static void fields(auto& self, auto& visit) {
    visit.added("Vessels.rearrangementsSeen", self.rearrangementsSeen);
  }
};

/// Vessels, the liquid that stands in them, and their holes. The API calls each a body.
class VesselSystem final : public System, public LiquidHolder, public SolidOwner {
 public:
  static constexpr Limit kBodies{.most = 10'000, .things = "bodies"};
  static constexpr Limit kHoles{.most = 256, .things = "holes", .holder = "A body has"};

  explicit VesselSystem(const SystemSetup& setup);

  /// Finds a mesh's cavity, for `addBody` to use.
  Task<ShapeLibrary::Entry> readVessel(VesselSource source) {
    return caches_->shapes.read(std::move(source));
  }
  Id addBody(const BodyOptions& options);
  /// Gives the hole its id. Throws `Error` if it is nowhere near the vessel.
  Id addHole(Id body, Hole hole);
  void remove(Id id) override;
  void place(Id id, const Pose& pose) override;
  void teleport(Id id, const Motion& to) override;

  void setClosed(Id body, bool closed);
  void add(Id body, std::span<const NamedLiquid> liquids);
  /// In place of all that it holds, which is removed.
  void setContents(Id body, std::span<const NamedLiquid> liquids);
  /// Adds or removes some of every layer, to leave this share of its capacity. An empty body gets
  /// what it last held, or `usual` if it never held anything.
  void setFill(Id body, double share, const NamedLiquid& usual);
  [[nodiscard]] std::vector<Portion> take(Id body, double volume);
  /// In the strata from `first` up to but not including `end`. The change is added or removed.
  void setConcentration(Id body, const std::string& solute, double concentration, std::size_t first,
                        std::size_t end);
  /// The heat that this takes is added or removed.
  void setTemperature(Id body, double temperature);
  /// Throws `Error` if its liquid keeps no foam.
  void setFoamHeight(Id body, double height);
  void knock(Id body, const Vec3& point, double volume);
  /// Wakes its vessel.
  [[nodiscard]] Hole& editHole(Id hole) { return *edit(ownerOfHole(hole).id()).editHole(hole); }
  void showWaves(bool shown) { caches_->mesher.drawsWaves = shown; }
  [[nodiscard]] std::optional<Likeness> likeness(Id body) const {
    return likenessOf(get(body), world_.catalog.soluteAbsorptions());
  }

  [[nodiscard]] std::span<const Vessel> all() const { return vessels_; }
  [[nodiscard]] const Vessel& get(Id id) const { return requireById(vessels_, id); }
  [[nodiscard]] const Vessel* find(Id id) const { return findById(vessels_, id); }
  [[nodiscard]] const Vessel& ownerOfHole(Id hole) const;
  [[nodiscard]] const Hole& hole(Id id) const;
  /// Through a hole in the last step, m³/s.
  [[nodiscard]] double flowThrough(Id hole) const;
  /// Of a solute in all its layers together, per m³.
  [[nodiscard]] double concentration(Id body, const std::string& solute) const;
  /// Of all its layers stirred together, or of the air if it is empty. K.
  [[nodiscard]] double temperature(Id body) const;
  /// Nothing where there is none of its liquid.
  [[nodiscard]] std::optional<BodySample> sample(Id body, const Vec3& point) const;
  /// See `SurfaceProbe::heightAt`.
  [[nodiscard]] std::optional<double> surfaceHeightAt(Id body, double x, double z) const;
  /// Hz, ascending. It changes no result, but borrows the solver's storage.
  [[nodiscard]] std::vector<double> modeFrequencies(Id body);
  [[nodiscard]] const ShapeLibrary& shapes() const { return caches_->shapes; }
  [[nodiscard]] const Motion* motionOf(Id id) const override;

  // For the systems that work vessels, join them or lie in them.

  [[nodiscard]] Vessel& edit(Id id) { return requireById(vessels_, id); }
  [[nodiscard]] Vessel* find(Id id) { return findById(vessels_, id); }
  /// Those that were awake for the present step, in id order.
  [[nodiscard]] std::span<Vessel* const> stepped() const { return stepped_; }
  /// It must last as long as the world takes steps.
  void addListener(VesselListener& listener) { listeners_.push_back(&listener); }
  /// It must last as long as any vessel churns.
  void setChurnPainter(const ChurnPainter& painter) { churnPainter_ = &painter; }
  /// Appends the colliders and vessels that take up room in its liquid, as they lie when it is at
  /// `hostPose`. They are valid until the solids change.
  void listIntruders(const Vessel& host, const Pose& hostPose,
                     std::vector<ImmersedSolid>& immersed) const;

  void moveSolids(const Step& step) override;
  /// Colliders and vessels displace and stir the liquid that they are in.
  void moveImmersed(const Step& step) override;
  /// Vessels that stand in another's liquid trade with it through the openings that it covers.
  void transfer(const Step& step) override;
  void beforeRemove(Id id, Kind /*kind*/) override { patches_.forget(id); }
  [[nodiscard]] bool isIdle() const override;
  [[nodiscard]] bool isAging() const override;
  void endFrame(const FrameEnd& frame) override;
  void afterGravityChange() override;
  void afterAirChange() override;
  void addToAccounts(Accounts& accounts) const override;
  void save(SnapshotWriter& out) const override;
  void load(SnapshotReader& in) override;
  void listDrawables(std::vector<Drawable>& drawables) const override;
  void draw(Id id, RenderMesh& out) const override;

  [[nodiscard]] bool holds(Id body) const override { return find(body) != nullptr; }
  [[nodiscard]] bool isAsleep(Id body) const override { return get(body).isAsleep(); }
  [[nodiscard]] const LiquidQuery& query(Id body, Instant instant) const override;
  void focusOn(std::span<const Obstacle> near) override;
  [[nodiscard]] bool hasBulkLiquid() const override { return false; }
  [[nodiscard]] double lowestCatch(const Vec3& /*up*/) const override { return kInfinity; }
  [[nodiscard]] Ambience ambienceOf(const Collider& /*solid*/, const Pose& /*pose*/) override {
    return {};
  }
  void listWalls(const Sphere& /*solid*/, std::vector<Obstacle>& /*walls*/) const override {}
  /// Of nested vessels, the innermost answers.
  [[nodiscard]] std::optional<LiquidSample> locate(const Vec3& point) const override;
  void receive(Id body, const Portion& liquid, const Inflow& inflow) override;

  void listSolids(std::vector<Obstacle>& solids) const override;
  void takeImpulse(Id /*solid*/, const Impulse& /*impulse*/) override {}
  /// By the colliders and vessels that are in its liquid.
  [[nodiscard]] double displacedAt(Id body, const Plane& level, double density) const override;

 private:
  struct NearVessel {
    const Vessel* vessel;
    Sphere reach;
  };

  /// What is prepared from shapes alone. A world that is opened from a keyframe carries on with it.
  struct Caches {
    ShapeLibrary shapes;
    ModeKeeper modes;
    BodyMesher mesher;
  };

  void saveKeyframe(SnapshotWriter& out) const;
  void loadKeyframe(SnapshotReader& in);
  /// Lets foam sink, and in a slow step all else that changes with time alone.
  void age(const Step& step);
  void replaceContents(Vessel& vessel, std::span<const NamedLiquid> liquids);
  /// Finds which of `nearSolids_` are in its liquid, and has the liquid answer them.
  void admitIntruders(Vessel& host, bool isRearranged);
  /// `center` is in the host's frame.
  void notePlunge(const Vessel& host, const Obstacle& solid, const Vec3& center, double diameter);
  void flood(Vessel& inner, Vessel& host, double time);
  /// The one that a solid is the wall of, or null.
  [[nodiscard]] const Vessel* vesselOf(const Obstacle& solid) const;
  [[nodiscard]] ImmersedSolid bulkOf(const Obstacle& solid) const;

  std::shared_ptr<Caches> caches_ = std::make_shared<Caches>();
  std::vector<Vessel> vessels_;  ///< In id order.
  PatchLibrary patches_;
  SolidWatch watch_;
  std::vector<VesselListener*> listeners_;
  const ChurnPainter* churnPainter_ = nullptr;

  // Scratch, kept so that a steady step allocates nothing.
  std::vector<Vessel*> stepped_;
  std::vector<NearVessel> near_;
  bool isFocused_ = false;  ///< `near_` is in force.
  std::vector<const Obstacle*> moving_;
  SphereSieve reaches_;  ///< Of the kinematic solids.
  std::vector<const Obstacle*> nearSolids_;
  std::vector<const Vessel*> rivals_;
  std::vector<Intruder> intruders_;
  mutable std::vector<ImmersedSolid> immersed_;
  mutable VesselLiquid query_;
  mutable SurfaceProbe probe_;
  mutable std::vector<Guest> guests_;
};

}  // namespace decant
