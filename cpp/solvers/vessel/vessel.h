#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/id.h"
#include "coupling/churn_query.h"
#include "coupling/liquid_sink.h"
#include "geometry/motion.h"
#include "geometry/shape.h"
#include "geometry/wet_mouth.h"
#include "numerics/acceleration_filter.h"
#include "numerics/sweep.h"
#include "solvers/common/layers.h"
#include "solvers/common/outlet.h"
#include "solvers/vessel/activity.h"
#include "solvers/vessel/drink/drink.h"
#include "solvers/vessel/hand/outline.h"
#include "solvers/vessel/hole.h"
#include "solvers/vessel/intruder.h"
#include "solvers/vessel/rim_flow.h"
#include "solvers/vessel/waves/waves.h"

namespace decant {

/// Whether a vessel's liquid has reached its capacity. Snapshots know these by number.
enum class Fullness : std::uint8_t { kUnknown, kRoomy, kFull };

struct VesselState {
  Id id = kNoId;
  double wallThickness = 0.0;  ///< m.
  bool closed = false;
  bool dribbles = false;
  Layers layers;
  Motion motion;
  AccelerationFilter inertia;
  /// Against gravity less the vessel's acceleration, in world space. A thick liquid's trails that.
  Vec3 feltUp = kUnitY;
  double feltGravity = 0.0;  ///< Its size, m/s².
  Plane surface;             ///< At the end of the last step, in the vessel's frame.
  double surfaceRise = 0.0;  ///< Of its height in that step, m; the next search starts from it.
  double layerTurn = 0.0;    ///< From 0 to 1; picks among the layers that are flowing out.
  Vec3 inflowPoint{0.0};     ///< Where liquid last fell in, in the vessel's frame.
  double poured = 0.0;       ///< Over its rims in the last step, m³.
  std::vector<Hole> holes;   ///< In id order.
  Glugs glugs;
  Waves waves;
  Activity activity;
  Drink drink;
  /// Rises when its lid or its mean surface changes, and so the space that a gas can reach.
  std::uint32_t outlineRevision = 0;
  Fullness fullness = Fullness::kUnknown;
  /// What it held when it was last emptied, for filling it with the same again.
  std::vector<Portion> lastContents;
  std::vector<Intruder> intruders;
  Bath bath;
  Vec3 inflowVelocity{0.0};  ///< Of the liquid that last fell in, through the vessel's frame.
  bool hasThrown = false;    ///< Churning liquid has left since its last step.

  static void fields(auto& self, auto& visit) {
    visit(self.id, self.wallThickness, self.closed, self.dribbles, self.layers, self.motion,
          self.inertia, self.feltUp, self.feltGravity, self.surface, self.surfaceRise,
          self.layerTurn, self.inflowPoint, self.poured, self.holes, self.glugs, self.waves,
          self.activity);
    visit.added("Vessel.outlineRevision", self.outlineRevision);
    visit.added("Vessel.fullness", self.fullness);
    visit.added("Vessel.lastContents", self.lastContents);
    visit.added("Vessel.intruders", self.intruders);
    visit.added("Vessel.bath", self.bath);
    visit.added("Vessel.drink", self.drink);
    visit.added("Vessel.inflowVelocity", self.inflowVelocity);
    visit.added("Vessel.hasThrown", self.hasThrown);
  }
};

/// The liquid over an opening.
struct Cover {
  std::size_t layer = 0;  ///< The one that it opens into.
  double volume = 0.0;    ///< Of that layer, as far as it stands over the opening, m³.
  double depth = 0.0;     ///< m.
  double pressure = 0.0;  ///< Of all the layers, Pa.
};

/// One step's flow through an opening that lies under the liquid of another vessel.
struct Flooding {
  Vec3 point{0.0};      ///< In the flooded vessel's frame.
  double volume = 0.0;  ///< Inwards, m³.
};

/// Liquid standing in a vessel. Its volume is the state; its surface's mean plane leaves that
/// volume under it, level in the gravity that the vessel feels, and waves ride on that plane.
class Vessel {
 public:
  /// What follows from a vessel's shape, wall thickness and lid alone. Each vessel has its own,
  /// since parts are found during a step, but a copy shares the wall.
  struct Form {
    Form(std::shared_ptr<const Shape> of, double wallThickness, bool isClosed);

    std::shared_ptr<const Shape> shape;
    std::shared_ptr<const Collider> wall;
    double uprightCapacity;
    Box<Vec3> cavityBox;
    // These are found when they are first needed.
    std::vector<double> throats;  ///< For each mouth, or 0.
    std::shared_ptr<Outline> outline;
  };

  Vessel(std::shared_ptr<const Shape> shape, const VesselState& state);
  Vessel(std::shared_ptr<Form> form, VesselState state);

  void place(const Pose& pose);
  void teleport(const Motion& to, const Vec3& gravity);
  /// Like `place`, for the end of the coming step.
  void drive(const Pose& pose) {
    state_.motion.driveTo(pose);
    state_.activity.wake();
  }
  void lead(double time) { state_.motion.lead(time); }
  void setClosed(bool closed);
  void noteGravityChanged(const Vec3& gravity);
  void add(const Portion& portion);
  /// Like `add`, for so little that it need not wake the vessel.
  void seep(const Portion& portion);
  /// Like `add`, for what falls in during a step of `dt` seconds, and so raises waves and foam.
  void receive(const Portion& portion, const Inflow& inflow, double dt);
  /// Heaps `volume` m³ of its own liquid at a point of the world. It needs modes for that.
  void knock(const Vec3& point, double volume);
  /// Up to `volume` m³ from the top, top stratum first.
  [[nodiscard]] std::vector<Portion> take(double volume);
  /// Holds these in place of its layers, and returns those.
  [[nodiscard]] std::vector<Portion> replace(std::span<const Portion> portions);
  /// `volume` m³ of what it holds, or last held, in the same shares. None if it never held any.
  [[nodiscard]] std::vector<Portion> contentsScaledTo(double volume) const;
  /// Takes these for what it last held.
  void remember(std::span<const Portion> portions) {
    state_.lastContents.assign(portions.begin(), portions.end());
  }
  /// Follows what lies under its surface, m³. True if it has just become full.
  bool noteBulk(double bulk);
  /// See `Layers::displace`.
  void displace(std::span<const double> solids) { state_.layers.displace(solids); }
  void noteIntruders(std::span<const Intruder> intruders) {
    state_.intruders.assign(intruders.begin(), intruders.end());
  }
  /// While a bath covers an opening, liquid passes that only by `floodThrough`.
  void standIn(const Bath& bath) { state_.bath = bath; }
  /// Its mouths, and then its holes.
  [[nodiscard]] std::size_t openingCount() const {
    return shape_->mouths().size() + state_.holes.size();
  }
  /// What would pass one of those in `dt` seconds, between it and the `host` of its bath.
  [[nodiscard]] Flooding floodThrough(std::size_t opening, const Vessel& host, double dt);
  void wake() { state_.activity.wake(); }
  /// Returns the amount of that solute that the stratum had.
  double setSolute(std::size_t stratum, std::size_t solute, double amount);

  /// Returns the heat that this took, J.
  double setTemperature(double temperature);
  /// Adds heat to a layer, J, without waking the vessel.
  void warm(std::size_t layer, double joules);
  void setHeatTransfer(double heatTransfer) {
    state_.drink.heatTransfer = heatTransfer;
    noteAirChanged();
  }
  void noteAirChanged() { state_.drink.isAging = true; }
  void setStratified(bool isStratified);
  /// Makes one stratum of each phase.
  void mix();
  /// Its eddies are now at least this fast, m/s.
  void agitate(double speed) { state_.drink.agitation = std::max(state_.drink.agitation, speed); }
  /// As near to this as its liquid and its lid allow, m³.
  void setFoam(double volume);
  void setFoamHeight(double height);
  /// That of the layer whose foam lasts longest, s.
  [[nodiscard]] double foamLife() const;

  /// While this is not null, it tells where the liquid is, and nothing flows over a rim.
  void setChurn(const ChurnQuery* churn) { churn_ = churn; }
  /// Takes up to `volume` m³ that churning has thrown out. There must be some liquid.
  [[nodiscard]] Portion throwOut(double volume);

  /// Its id must be the newest.
  void addHole(Hole hole);
  /// Wakes the vessel. Null if it has no such hole.
  [[nodiscard]] Hole* editHole(Id id);
  void removeHole(Id id);
  /// Over an opening of this radius at a point of the vessel's frame; nothing if that is dry.
  [[nodiscard]] std::optional<Cover> coverAt(const Vec3& point, double radius) const;
  [[nodiscard]] Portion drawFrom(const Cover& cover, double volume);
  /// Brings the mean plane up to date with the volume and the pose.
  void findSurface();

  /// Touches nothing but this vessel, so vessels may step side by side.
  void step(const FramePoint& point, const Vec3& gravity, double dt);
  /// For each step in which it has foam, even if it is asleep.
  void sinkFoam(double dt);
  /// What changes slowly: heat, dew, strata and the film on its wall. `isAqueous` is of its top
  /// layer. Returns the heat that the air has given it, J.
  [[nodiscard]] double age(const Air& air, bool isAqueous, double dt);
  void endFrame(double speedScale) { state_.motion.endFrame(speedScale); }
  void endInstant() { state_.motion.endInstant(); }

  /// What left in the last step.
  [[nodiscard]] std::span<const Outlet> outflow() const { return outflow_; }
  [[nodiscard]] const VesselEvents& events() const { return events_; }
  /// Its wall, as it moved through the last step.
  [[nodiscard]] Obstacle obstacle() const;

  [[nodiscard]] VesselKinematics kinematics(const Vec3& gravity) const;

  [[nodiscard]] Id id() const { return state_.id; }
  [[nodiscard]] const VesselState& state() const { return state_; }
  [[nodiscard]] const std::shared_ptr<Form>& form() const { return form_; }
  [[nodiscard]] const Shape& shape() const { return *shape_; }
  [[nodiscard]] const Collider& wall() const { return *form_->wall; }
  /// Of that wall, for the hand that carries it.
  [[nodiscard]] const std::shared_ptr<Outline>& outline() const;
  [[nodiscard]] const Layers& layers() const { return state_.layers; }
  /// Its liquid as finely as it is divided, bottom first: its layers, unless it is stratified.
  [[nodiscard]] std::span<const Portion> strata() const {
    if (state_.drink.isStratified) return state_.drink.strata.all();
    return state_.layers;
  }
  /// Null if that solid is not in its liquid.
  [[nodiscard]] const Intruder* intruder(Id solid) const {
    const auto found = std::ranges::find(state_.intruders, solid, &Intruder::solid);
    return found != state_.intruders.end() ? &*found : nullptr;
  }
  [[nodiscard]] const Drink& drink() const { return state_.drink; }
  /// Null while it is calm.
  [[nodiscard]] const ChurnQuery* churn() const { return churn_; }
  /// Of the mouths that are not shut, m².
  [[nodiscard]] double openArea() const;
  /// For whoever keeps their modes.
  [[nodiscard]] Waves& waves() { return state_.waves; }
  /// Whether its waves can run up to a mouth. They cannot cross a dry waist, or go round a bend.
  [[nodiscard]] bool wavesReach(std::size_t mouth) const;
  /// Whether liquid fills the cavity, which leaves no surface inside it to have waves.
  [[nodiscard]] bool isBrimming() const { return state_.layers.bulk() >= shape_->volume(); }
  [[nodiscard]] double uprightCapacity() const { return form_->uprightCapacity; }
  /// Round its cavity, in its own frame.
  [[nodiscard]] const Box<Vec3>& cavityBox() const { return form_->cavityBox; }
  /// False of a funnel.
  [[nodiscard]] bool holdsUpright() const { return uprightCapacity() > 1e-6 * shape_->volume(); }
  /// At the end of the last frame.
  [[nodiscard]] const Pose& pose() const { return state_.motion.present(); }
  [[nodiscard]] bool isAsleep() const { return state_.activity.isAsleep(); }
  /// Rises while it is awake or aging, so a sleeping vessel with the same count has not changed.
  [[nodiscard]] std::uint32_t stepsTaken() const { return stepsTaken_; }

 private:
  /// One step's flow out of a mouth, and the layer whose turn it is to supply it.
  struct Draw {
    std::size_t layer = 0;
    double rate = 0.0;     ///< m³/s.
    double section = 0.0;  ///< m².
  };

  /// The surface as a mouth meets it: the mean plane, or one that follows a crest along the rim.
  struct SurfaceAtMouth {
    Plane surface;
    Vec3 lip{0.0};
    double volume = 0.0;  ///< Under `surface`, m³.
    Vec3 crest{0.0};
    double waveShare = 0.0;  ///< Of the head at `crest`.
  };

  [[nodiscard]] Portion takeFrom(std::size_t layer, const Band& band, double volume);
  /// After changing these, call `settleStrata`.
  [[nodiscard]] std::span<Portion> editStrata();
  void settleStrata();
  /// Of the mean plane at the end of the last step, m².
  [[nodiscard]] double surfaceArea() const;
  [[nodiscard]] double wetWallArea();
  [[nodiscard]] double eddySize() const;
  /// Both take the speed at which the liquid comes in, m/s.
  void plunge(const Portion& portion, const Inflow& inflow, double speed, double dt);
  void froth(const Portion& portion, const Inflow& inflow, double speed);
  /// `lastUp` was the surface's normal a step ago.
  void feelAgitation(const Vec3& lastUp, const Vec3& worldGravity, double dt);
  void mixByEddies(double dt);
  void aerate(double dt);
  /// Picks a layer, each as often as its share of the volume.
  [[nodiscard]] std::size_t layerAtTurn(double turn) const;
  /// The next of a sequence that covers 0…1 evenly.
  double nextTurn();
  [[nodiscard]] std::optional<Cover> churnedCoverAt(const Vec3& point) const;
  [[nodiscard]] double tradeHeat(const Air& air, bool isAqueous, double dt);
  void conductHeat(double area, double dt);
  void gatherDew(const Air& air, double dt);
  /// The liquid that has left by this mouth in this step starts at `firstOutlet`.
  void slideFoam(std::size_t mouth, std::size_t firstOutlet, double dt);
  [[nodiscard]] double slumpTime() const;
  void slump(double dt);
  void coatWall(double dt);
  void holdAloft();
  void followInSleep();
  void feel(const Vec3& gravity);
  /// See `VesselKinematics::swinging`.
  [[nodiscard]] Vec3 swinging(const Vec3& gravity) const;
  /// The height in its bath of the highest place by which air can come and go, m.
  [[nodiscard]] double ventHeight() const;
  /// Through an opening from one level to a lower one, m³/s. Those are heights over its sill.
  [[nodiscard]] double drownedFlow(std::size_t opening, const Head& head, const Range& levels);
  void drain(Hole& hole, double dt);
  /// Whether air can get in other than through the liquid.
  [[nodiscard]] bool admitsAir() const;
  /// This step's flow, m³/s, through a flooded opening that would otherwise pass `freeRate`.
  [[nodiscard]] double glug(double freeRate, double area, const Vec3& point, const Medium& medium,
                            double dt);
  [[nodiscard]] double throatArea(std::size_t mouth);
  [[nodiscard]] std::size_t mostOutlets() const {
    return shape_->mouths().size() * Spout::kSectors + state_.holes.size();
  }
  void flowOverRim(std::size_t mouth, double dt);
  [[nodiscard]] std::optional<SurfaceAtMouth> surfaceAtMouth(std::size_t mouth);
  [[nodiscard]] Draw drawOnLayers(std::size_t mouth, const SurfaceAtMouth& atMouth);
  [[nodiscard]] double volumeHeldBy(const SurfaceAtMouth& atMouth) const;
  [[nodiscard]] Head headOn(std::size_t layer, const SurfaceAtMouth& atMouth) const;
  void release(std::size_t mouth, Portion liquid, const Head& head, double section, double dt);

  std::shared_ptr<Form> form_;
  const Shape* shape_;  ///< That of its form.
  VesselState state_;
  WetMouth wetMouth_;
  Plane measuredSurface_{.up = Vec3{0.0}};
  double wetWallArea_ = 0.0;  ///< Under that surface, m².
  std::vector<Outlet> outflow_;
  bool isLapping_ = false;  ///< In the last step, waves were within reach of a rim.
  VesselEvents events_;
  const ChurnQuery* churn_ = nullptr;
  std::uint32_t stepsTaken_ = 0;
};

}  // namespace decant
