#include "solvers/vessel/vessel_liquid.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "geometry/level_search.h"
#include "geometry/solids/solid_cut.h"
#include "solvers/vessel/hydrostatics.h"

namespace decant {
namespace {

// However tightly bodies fit, the level is taken to rise no more than ten times as they sink.
constexpr double kLeastOpenShare = 0.1;
// A solid is about this much larger than the part of a surface that is fitted to it.
constexpr double kSolidOverFit = 1.4;

bool holdsSolid(const Vessel& vessel, const SolidShape& solid, const Pose& pose) {
  const Pose& vesselPose = vessel.state().motion.stepEnd();
  const Shape& shape = vessel.shape();
  const Vec3 center = vesselPose.toLocal(pose.position);
  const Sphere cavity = shape.bounds();
  if (glm::distance(center, cavity.center) > cavity.radius + solid.reach()) return false;
  if (shape.contains(center)) return true;

  // Something long or light may have only its foot inside, or in the heap on a brimming glass.
  const Vec3 down = pose.directionToLocal(-vessel.state().feltUp);
  const Vec3 foot = vesselPose.toLocal(pose.toWorld(solid.footToward(down)));
  const Plane& surface = vessel.state().surface;
  return shape.contains(glm::mix(foot, center, 0.02)) ||
         (!vessel.layers().empty() && surface.depthOf(foot) > 0.0 &&
          isInLiquidSpace(shape, surface.up, foot, 0.0));
}

/// Roughly, in the vessel's frame. Nothing if they displace nothing.
std::optional<Vec3> centerOfIntruders(const Vessel& vessel) {
  double volume = 0.0;
  Vec3 moment{0.0};
  for (const Intruder& intruder : vessel.state().intruders) {
    volume += intruder.volume;
    moment += intruder.center * intruder.volume;
  }
  return volume > 0.0 ? std::optional{moment / volume} : std::nullopt;
}

}  // namespace

Cut ImmersedSolid::cutBelow(const Plane& plane) const {
  const Cut own = solid->cutBelow(plane);
  const Cut held = cavity != nullptr ? cavity->cutBelow(plane) : Cut{};
  return {.volume = share * (own.volume + held.volume), .area = share * (own.area + held.area)};
}

double ImmersedSolid::volume() const {
  const auto [center, radius] = solid->bounds();
  return cutBelow({.height = center.y + 2.0 * radius}).volume;
}

const Vessel* vesselHolding(std::span<const Vessel> vessels, const SolidShape& solid,
                            const Pose& pose) {
  const Vessel* innermost = nullptr;
  for (const Vessel& vessel : vessels) {
    const bool isSmaller =
        innermost == nullptr || vessel.shape().volume() < innermost->shape().volume();
    if (isSmaller && holdsSolid(vessel, solid, pose)) innermost = &vessel;
  }
  return innermost;
}

void VesselLiquid::begin(const Vessel& vessel, const Pose& vesselPose) {
  vessel_ = &vessel;
  vesselPose_ = vesselPose;
  up_ = vesselPose.directionToLocal(vessel.state().feltUp);
  tops_.resize(vessel.layers().size());
  churn_ = tops_.empty() ? nullptr : vessel.churn();
  if (churn_ != nullptr) churned_ = vessel.layers().meanMedium();
  area_ = 0.0;
  openShare_ = 1.0;
}

void VesselLiquid::addWaves(double seconds) {
  for (std::size_t layer = 0; layer < tops_.size(); ++layer) {
    tops_[layer].relief =
        vessel_->state().waves.reliefOf(layer, vessel_->layers(), tops_.back().plane, seconds);
  }
}

void VesselLiquid::fill(const Vessel& vessel, const Pose& vesselPose, double seconds) {
  begin(vessel, vesselPose);
  for (std::size_t layer = 0; layer < tops_.size(); ++layer) {
    tops_[layer].plane = vessel.shape().surfaceFor(vessel.layers().bulkUpTo(layer), up_,
                                                   vessel.state().surface.height);
  }
  addWaves(seconds);
}

std::span<const double> VesselLiquid::fillAround(const Vessel& vessel, const Pose& vesselPose,
                                                 std::span<const ImmersedSolid> immersed) {
  constexpr double kTolerance = 1e-5;
  begin(vessel, vesselPose);
  solids_.clear();
  const Shape& shape = vessel.shape();
  const Range heights = shape.heightsAlong(up_);
  double mouthArea = 0.0;
  for (const Mouth& mouth : shape.mouths()) mouthArea += mouth.area;
  double most = vessel.layers().volume();
  for (const ImmersedSolid& each : immersed) most += each.volume();

  // Solving for both at once matters: a level that lagged behind the bodies would drive them.
  Cut solids;
  double tried = 0.0;
  const auto liquidUnder = [&](double height) {
    const Plane plane{.up = up_, .height = tried = height};
    const Cut room = height < heights.high
                         ? shape.cutBelow(plane)
                         : Cut{.volume = shape.liquidBelow(plane), .area = mouthArea};
    solids = {};
    for (const ImmersedSolid& each : immersed) {
      const Cut cut = each.cutBelow(seenFrom(each.pose, plane));
      solids.volume += cut.volume;
      solids.area += cut.area;
    }
    area_ = room.area;
    return Cut{.volume = room.volume - solids.volume, .area = room.area - solids.area};
  };
  const Range bracket{.low = heights.low, .high = heights.high + most / mouthArea};
  double liquid = 0.0;
  for (std::size_t layer = 0; layer < tops_.size(); ++layer) {
    liquid += vessel.layers().standing(layer);
    const double height =
        searchLevel(liquidUnder, liquid, bracket, vessel.state().surface.height, kTolerance);
    tops_[layer].plane = {.up = up_, .height = height};
    solids_.push_back(std::max(solids.volume + solids.area * (height - tried), 0.0));
  }
  if (area_ > 0.0) openShare_ = std::max(1.0 - solids.area / area_, kLeastOpenShare);
  addWaves(0.0);
  return solids_;
}

Plane VesselLiquid::seenFrom(const Pose& pose, const Plane& plane) const {
  return {.up = pose.directionToLocal(vesselPose_.directionToWorld(plane.up)),
          .height = plane.depthOf(vesselPose_.toLocal(pose.position))};
}

Plane VesselLiquid::surfaceOver(const Top& top, const Vec3& point, double radius) const {
  if (top.relief.bound() == 0.0F) return top.plane;
  // Four readings, since a solid does not follow waves that are shorter than itself.
  const auto [u, v] = basisAcross(up_);
  double height = top.plane.depthOf(point);
  Vec3 normal = up_;
  for (const Vec3& way : {u, v, -u, -v}) {
    const double lift = top.relief.heightAt(point + way * radius);
    height += 0.25 * lift;
    normal -= way * (0.5 * lift / radius);
  }
  normal = glm::normalize(normal);
  return {.up = normal, .height = glm::dot(normal, point + up_ * height)};
}

Plane VesselLiquid::topOf(std::size_t layer, const Pose& pose, double radius) const {
  const Vec3 center = vesselPose_.toLocal(pose.position);
  if (churn_ == nullptr) return seenFrom(pose, surfaceOver(tops_[layer], center, radius));
  return seenFrom(pose,
                  churn_->surfaceAround({.center = center, .radius = kSolidOverFit * radius}));
}

LiquidQuery::Overview VesselLiquid::overview() const {
  return {.layerCount = churn_ != nullptr ? 1 : tops_.size(),
          .up = vessel_->state().feltUp,
          .gravity = vessel_->state().feltGravity,
          .openShare = openShare_};
}

bool VesselLiquid::encloses(const Vec3& point) const {
  return vessel_->shape().contains(vesselPose_.toLocal(point));
}

double VesselLiquid::pressureAt(const Vec3& point) const {
  if (tops_.empty()) return 0.0;
  return pressureUnder(*vessel_, tops_.back().plane, vesselPose_.toLocal(point));
}

Vec3 VesselLiquid::liftAt(const Vec3& point) const {
  Vec3 lift = up_;
  if (!tops_.empty()) {
    const Vec3 local = vesselPose_.toLocal(point);
    const double depth = std::max(tops_.back().plane.depthOf(local), 0.0);
    lift -= Vec3{tops_.back().relief.slopeAt(local)} *
            std::exp(-vessel_->state().waves.fadeRate() * depth);
  }
  return vesselPose_.directionToWorld(lift) * vessel_->state().feltGravity;
}

Twist VesselLiquid::flowAt(const Vec3& point, double radius) const {
  const VesselState& state = vessel_->state();
  const Twist& carried = state.motion.velocity();
  if (churn_ != nullptr) {
    const Vec3 flow = churn_->flowAround({.center = vesselPose_.toLocal(point), .radius = radius});
    return {.linear =
                carried.at(point - vesselPose_.position) + vesselPose_.directionToWorld(flow)};
  }
  const Vec3 axis = vesselPose_.toWorld(vessel_->shape().bounds().center);
  // The liquid goes where its vessel goes, but turns about the vertical at its own rate.
  const Vec3 spin = state.feltUp * state.waves.spin();
  Vec3 velocity = carried.at(axis - vesselPose_.position) +
                  glm::cross(alongPlane(carried.angular, state.feltUp) + spin, point - axis);
  if (!tops_.empty()) {
    const Vec3 local = vesselPose_.toLocal(point);
    const double depth = tops_.back().plane.depthOf(local);
    velocity += vesselPose_.directionToWorld(
        state.waves.flowAt(local + up_ * depth, std::max(depth, 0.0), radius));
  }
  return {.linear = velocity, .angular = spin};
}

std::size_t VesselLiquid::layerAt(const Vec3& point) const {
  if (churn_ != nullptr) return 0;
  const Vec3 local = vesselPose_.toLocal(point);
  std::size_t layer = 0;
  while (layer + 1 < tops_.size() && tops_[layer].depthOf(local) <= 0.0) ++layer;
  return layer;
}

const Medium& VesselLiquid::mediumOf(std::size_t layer) const {
  return churn_ != nullptr ? churned_ : vessel_->layers()[layer].medium;
}

double VesselLiquid::depthAt(const Vec3& point) const {
  const Vec3 local = vesselPose_.toLocal(point);
  return churn_ != nullptr ? churn_->depthAt(local) : tops_.back().depthOf(local);
}

double VesselLiquid::waterplaneOf(const ImmersedSolid& immersed) const {
  return tops_.empty() ? 0.0 : immersed.cutBelow(seenFrom(immersed.pose, tops_.back().plane)).area;
}

Vec3 VesselLiquid::massMoment(std::span<const PlacedShape> afloat) const {
  if (churn_ == nullptr) return calmMoment(afloat);
  const Vec3 loose = vesselPose_.directionToWorld(churn_->centroid()) * liquidMass(*vessel_);
  return churn_->calmness() > 0.0 ? glm::mix(loose, calmMoment(afloat), churn_->calmness()) : loose;
}

Vec3 VesselLiquid::calmMoment(std::span<const PlacedShape> afloat) const {
  const ClosedMesh& cavity = vessel_->shape().mesh();
  const Layers& layers = vessel_->layers();
  Vec3 moment{0.0};
  for (std::size_t layer = 0; layer < tops_.size(); ++layer) {
    const Plane& top = tops_[layer].plane;
    SolidCut room;
    for (const Triangle& triangle : cavity.triangles()) {
      Facet face{.count = 3};
      for (std::size_t i = 0; i < 3; ++i) face.corners[i] = cavity.vertices()[triangle[i]].position;
      room.addFace(face, top);
    }
    // The facets give the centroid, and the true volume gives its weight.
    const Vec3 centroid = room.volume > 0.0 ? room.moment / room.volume : up_ * top.height;
    // What foam or the wall holds up is counted with the pool that it came from.
    Vec3 under =
        centroid * (layers.bulkUpTo(layer) + layers[layer].volume - layers.standing(layer));
    double unplaced = layers.bulkUpTo(layer);
    for (std::size_t i = 0; i <= layer; ++i) unplaced -= layers.standing(i);
    for (const PlacedShape& each : afloat) {
      const SolidCut cut = each.shape->cut(seenFrom(each.pose, top));
      unplaced -= cut.volume;
      under -= vesselPose_.toLocal(each.pose.position) * cut.volume +
               vesselPose_.directionToLocal(each.pose.directionToWorld(cut.moment));
    }
    if (const std::optional<Vec3> center = centerOfIntruders(*vessel_)) under -= *center * unplaced;
    if (const ModeSet* modes = vessel_->state().waves.freeModes()) {
      for (const auto& [at, weight] : modes->samples) {
        const Vec3 point = modes->frame.pointAt(at);
        under += (point - modes->frame.center) *
                 (weight * modes->area * tops_[layer].relief.heightAt(point));
      }
    }
    const double above = layer + 1 < tops_.size() ? layers[layer + 1].medium.density : 0.0;
    moment += under * (layers[layer].medium.density - above);
  }
  return vesselPose_.directionToWorld(moment);
}

}  // namespace decant
