#include "meshing/jet_mesher.h"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "meshing/drape.h"
#include "solvers/vessel/hydrostatics.h"

namespace decant {

void JetMesher::fill(const Jet& jet, const JetScene& scene, RenderMesh& out) {
  const Vessel* vessel = findById(scene.vessels, jet.source());
  findNeighbors(jet, scene.vessels);
  afloat_ = scene.afloat;
  source_.reset();
  if (vessel != nullptr) {
    source_ = vessel->obstacle();
    source_->end = vessel->pose();
  }
  std::optional<PlacedPile> pile;
  if (jet.pile().exists()) {
    const Vec3& foot = jet.pile().foot;
    pile = {.pile = &jet.pile(),
            .foot = scene.underPile != nullptr ? scene.underPile->present().toWorld(foot) : foot,
            .up = scene.up};
    out.centerOn(pile->foot);
    const std::span<const StreamSection> sections = streamline_.heap(*pile, scene.dyes);
    layRings(sections, out.origin);
    addTube(sections, out);
  }
  for (const Strand& strand : jet.strands()) {
    if (!strand.pendant.layers.empty()) addPendant(strand, scene, out);
    const std::span<const Parcel> parcels = strand.parcels;
    for (std::size_t end = parcels.size(), begin = 0; end > 0; end = begin) {
      begin = end - 1;
      while (begin > 0 && parcels[begin].followsOlder) --begin;
      if (out.positions.empty()) out.centerOn(parcels.back().position);

      const StreamRun run{.parcels = parcels.subspan(begin, end - begin),
                          .time = scene.time,
                          .step = scene.step,
                          .dyes = scene.dyes,
                          .neighbors = neighbors_,
                          .isRound = strand.spout.bore > 0.0 && !strand.isBranch,
                          .attached = end == parcels.size() && strand.flowing && !strand.isBranch,
                          .root = parcels.back().position,
                          .hangsFromCoat = scene.isFromCoat,
                          .pile = pile};
      addRun(run, strand.spout, vessel, scene, out);
    }
  }
}

void JetMesher::addRun(StreamRun run, const Spout& spout, const Vessel* vessel,
                       const JetScene& scene, RenderMesh& out) {
  if (vessel != nullptr && spout.sector > 0 && spout.bore == 0.0) {
    Mouth& mouth = run.overflowing.emplace(vessel->shape().mouths()[spout.mouth]);
    mouth.center = vessel->pose().toWorld(mouth.center);
    mouth.normal = vessel->pose().directionToWorld(mouth.normal);
  }
  if (run.attached && scene.source != nullptr) {
    run.root = scene.source->present().toWorld(spout.lip);
    run.lipShift = run.root - scene.source->stepEnd().toWorld(spout.lip);
  }
  if (run.attached && vessel != nullptr && !run.isRound) {
    addPouringRun(run, spout, *vessel, out);
  } else {
    const std::span<const StreamSection> sections = streamline_.trace(run);
    layRings(sections, out.origin);
    addTube(sections, out);
  }
}

void JetMesher::addPendant(const Strand& strand, const JetScene& scene, RenderMesh& out) {
  const Pendant& pendant = strand.pendant;
  const Vec3 tip = scene.source != nullptr ? scene.source->present().toWorld(strand.spout.lip)
                                           : pendant.position;
  if (out.positions.empty()) out.centerOn(tip);
  const std::span<const StreamSection> sections =
      streamline_.hang(pendant, tip, scene.up, scene.dyes);
  layRings(sections, out.origin);
  addTube(sections, out);
}

/// Its own vessel is left out, since a stream starts hard against that one's lip.
void JetMesher::findNeighbors(const Jet& jet, std::span<const Vessel> vessels) {
  const Box<Vec3> reach = jet.reach(Vec3{0.0}, 0.0);
  neighbors_.clear();
  for (const Vessel& vessel : vessels) {
    const Sphere bounds = vessel.wall().bounds();
    const double gap = reach.squaredDistanceTo(vessel.pose().toWorld(bounds.center));
    if (gap < square(bounds.radius) && vessel.id() != jet.source()) neighbors_.push_back(&vessel);
  }
}

void JetMesher::addPouringRun(StreamRun run, const Spout& spout, const Vessel& source,
                              RenderMesh& out) {
  const Pose& pose = source.pose();
  if (spout.sector == 0) wetMouth_.measure(source.shape(), spout.mouth, presentSurface(source));
  const bool fillsMouth = spout.sector == 0 && wetMouth_.area > 0.0;
  run.root = pose.toWorld(fillsMouth ? wetMouth_.center : spout.root);

  const std::span<const StreamSection> sections = streamline_.trace(run);
  layRings(sections, out.origin);
  if (fillsMouth) blendFromMouth(sections, pose, source.shape().mouths()[spout.mouth], out.origin);
  addTube(sections, out);
}

void JetMesher::layRings(std::span<const StreamSection> sections, const Vec3& origin) {
  rings_.resize(sections.size());
  for (std::size_t i = 0; i < sections.size(); ++i) {
    const StreamSection& section = sections[i];
    const Vec3x4 center = Vec3x4::all(section.center - origin);
    const Vec3x4 a = Vec3x4::all(section.a * section.scale);
    const Vec3x4 b = Vec3x4::all(section.b * section.scale);
    for (std::size_t group = 0; group < Circle::kGroups; ++group) {
      rings_[i][group] = center + a * circle_.cosines[group] + b * circle_.sines[group];
    }
  }
}

void JetMesher::blendFromMouth(std::span<const StreamSection> sections, const Pose& pose,
                               const Mouth& mouth, const Vec3& origin) {
  // The first section's spokes, turned into the mouth's plane and run out to its wet outline.
  const StreamSection& first = sections.front();
  const Vec3 a = alongPlane(pose.directionToLocal(first.a), mouth.normal);
  const Vec3 b = glm::cross(mouth.normal, directionOr(a, Vec3{0.0})) * glm::length(first.b);
  Ring outline;
  for (std::size_t group = 0; group < Circle::kGroups; ++group) {
    std::array<Vec3f, kLaneCount> spokes{};
    for (std::size_t lane = 0; lane < kLaneCount; ++lane) {
      const Vec3 spoke = directionOr(
          a * double{circle_.cosines[group][lane]} + b * double{circle_.sines[group][lane]},
          Vec3{0.0});
      spokes[lane] = pose.directionToWorld(spoke * wetMouth_.reach(spoke, mouth.normal));
    }
    outline[group] = Vec3x4::of(spokes);
  }

  const double blendLength = 1.5 * std::sqrt(wetMouth_.area);
  double along = 0.0;
  for (std::size_t i = 0; i < sections.size(); ++i) {
    if (i > 0) along += glm::distance(sections[i].center, sections[i - 1].center);
    if (along >= blendLength) break;
    const auto weight = static_cast<float>(1.0 - glm::smoothstep(0.0, blendLength, along));
    const Vec3x4 center = Vec3x4::all(sections[i].center - origin);
    const auto scale = static_cast<float>(sections[i].scale);
    for (std::size_t group = 0; group < Circle::kGroups; ++group) {
      Vec3x4& points = rings_[i][group];
      points = points + (center + outline[group] * scale - points) * weight;
    }
  }
}

void JetMesher::addTube(std::span<const StreamSection> sections, RenderMesh& out) const {
  Id wall = kNoId;
  std::optional<Drape> drape;
  for (std::size_t i = 0; i < sections.size(); ++i) {
    const Ring& before = rings_[i > 0 ? i - 1 : 0];
    const Ring& after = rings_[std::min(i + 1, sections.size() - 1)];
    const Vec3x4 a = Vec3x4::all(sections[i].a);
    const Vec3x4 b = Vec3x4::all(sections[i].b);
    const Parcel* onWall = sections[i].onWall;
    if (onWall != nullptr && std::exchange(wall, onWall->wall) != onWall->wall) {
      const auto solid = std::ranges::lower_bound(afloat_, wall, {}, &Obstacle::owner);
      drape.reset();
      if (solid != afloat_.end() && solid->owner == wall) drape.emplace(*solid, out.origin);
      // A tongue of foam is wide enough to show the curve of its glass.
      if (onWall->isFoam() && source_ && source_->owner == wall)
        drape.emplace(*source_, out.origin);
    }

    const std::uint32_t first = out.vertexCount();
    for (std::size_t group = 0; group < Circle::kGroups; ++group) {
      const Vec3x4 around = b * circle_.cosines[group] - a * circle_.sines[group];
      Vec3x4 points = rings_[i][group];
      Vec3x4 normals = normalize(cross(around, after[group] - before[group]));
      if (onWall != nullptr && drape) {
        drape->lay(onWall->position - out.origin, onWall->wallNormal, points, normals);
      }
      out.addVertices(points, normals);
    }
    std::ranges::fill(out.sitting.extend(kSides), onWall != nullptr ? 1.0F : 0.0F);
    out.paint(sections[i].look, static_cast<float>(sections[i].thickness));
    if (i > 0) out.joinRings(first - std::uint32_t{kSides}, first, kSides);
  }
}

}  // namespace decant
