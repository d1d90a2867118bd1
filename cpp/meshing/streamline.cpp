#include "meshing/streamline.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <utility>

namespace decant {
namespace {

// Parcels nearer than this to the last one drawn add nothing to the shape. m.
constexpr double kLeastSpacing = 4e-4;
// Parcels older than this no longer move with the lip. s.
constexpr double kTimeWithLip = 0.03;
constexpr double kMostFlattening = 6.0;
constexpr double kFlatteningOnWall = 1.8;

/// (Distance past the last section, scale) round an end, in radii.
constexpr std::array<Vec2, 3> kRoundedEnd{{{0.5, 0.866}, {0.866, 0.5}, {1.0, 0.0}}};

bool isRunningOnWall(const Parcel& parcel) { return parcel.isOnWall() && !parcel.landed; }

/// A real stream is never a perfect rod. These swellings ride down with the liquid, grow as it
/// falls, and fade in thick liquids. They are drawn only, and average to nothing.
double ripple(const Parcel& parcel, double time) {
  constexpr double kGrowthTime = 0.11;  // s
  const double birth = time - parcel.age;
  const double wave =
      0.6 * std::sin(71.0 * birth) + std::sin(173.0 * birth) + 0.6 * std::sin(283.0 * birth);
  const double growth = std::min(square(parcel.age / kGrowthTime), 1.0);
  return 1.0 + 0.06 * growth * wave * liveliness(parcel.liquid.medium);
}

/// A sheet that draws in overshoots, and the stream's section swings between wide and deep like
/// the links of a chain, at √(6σ/ρr³) (Rayleigh 1879).
double chainFlattening(const Parcel& parcel) {
  constexpr double kSwing = 0.28;
  const Medium& medium = parcel.liquid.medium;
  const double radius = 0.8 * std::sqrt(parcel.section / kPi);  // As it is after a short fall.
  const double rate = std::sqrt(6.0 * medium.surfaceTension / (medium.density * cube(radius)));
  // Parcels are too far apart to show a faster swing.
  const double size = kSwing * liveliness(medium) * (1.0 - glm::smoothstep(150.0, 300.0, rate));
  return 1.0 - size * std::sin(rate * parcel.age);
}

/// A parcel's section is its volume over the length of stream that it makes up.
double sectionOf(std::span<const Parcel> parcels, std::size_t i) {
  const Parcel& parcel = parcels[i];
  double length = 0.0;
  if (parcel.isOnWall()) {
    length = glm::length(parcel.velocity) * parcel.liquid.volume / parcel.flow;
  } else if (i + 1 < parcels.size()) {
    length = glm::distance(parcel.position, parcels[i + 1].position);
  } else if (i > 0 && parcel.age > 0.0) {
    length = glm::distance(parcel.position, parcels[i - 1].position);
  }
  return parcel.liquid.volume / std::max(length, parcel.liquid.volume / parcel.section);
}

/// Width over the diameter of a round thread.
double flatteningOf(const Parcel& parcel, double radius) {
  const double sheet = std::min(parcel.halfWidth / radius, kMostFlattening);
  return isRunningOnWall(parcel) ? std::max(sheet, kFlatteningOnWall)
                                 : std::max(sheet, 1.0) * chainFlattening(parcel);
}

/// Stretches `v` by `factor` along `wide` and squeezes it along `thin`, which keeps areas.
Vec3 flatten(const Vec3& v, const Vec3& wide, const Vec3& thin, double factor) {
  return wide * (glm::dot(v, wide) * factor) + thin * (glm::dot(v, thin) / factor);
}

/// `across` is a unit vector at right angles to `tangent`, and is where θ is 0.
StreamSection sectionAt(const StreamNode& node, const Vec3& tangent, const Vec3& across) {
  const Parcel& parcel = *node.parcel;
  const bool onWall = isRunningOnWall(parcel);
  const Vec3 widest =
      onWall ? glm::cross(tangent, parcel.wallNormal) : alongPlane(parcel.across, tangent);
  const Vec3 wide = directionOr(widest, across);
  const Vec3 thin = glm::cross(tangent, wide);
  const double halfThickness = onWall ? node.radius / node.flattening : node.radius;
  return {.center = onWall ? node.position + parcel.wallNormal * halfThickness : node.position,
          .a = flatten(across * node.radius, wide, thin, node.flattening),
          .b = flatten(glm::cross(tangent, across) * node.radius, wide, thin, node.flattening),
          .thickness = 2.0 * halfThickness};
}

/// Only a parcel's centre is stopped by a wall, so its section is moved off to clear it.
void keepOutOfWall(StreamSection& section, const Vessel& vessel) {
  const Vec3 center = vessel.pose().toLocal(section.center);
  const Sphere bounds = vessel.wall().bounds();
  if (glm::distance(center, bounds.center) > bounds.radius) return;
  const Proximity near = vessel.wall().proximity(center);
  const Vec3 normal = vessel.pose().directionToWorld(near.normal);
  const Vec2 toWall{glm::dot(section.a, normal), glm::dot(section.b, normal)};
  section.center += normal * std::max(0.0, section.scale * glm::length(toWall) - near.distance);
}

StreamSection roundedOff(StreamSection section, const Vec3& outward, const Vec2& place) {
  section.center += outward * (0.5 * section.thickness * place.x);
  section.scale = place.y;
  return section;
}

}  // namespace

void Streamline::placeNodes(const StreamRun& run) {
  nodes_.clear();
  for (std::size_t i = run.parcels.size(); i-- > 0;) {
    const Parcel& parcel = run.parcels[i];
    const double withLip = std::max(0.0, 1.0 - parcel.age / kTimeWithLip);
    const Vec3 position = parcel.position + run.lipShift * withLip;
    double radius = std::sqrt(sectionOf(run.parcels, i) / kPi) * ripple(parcel, run.time);
    if (parcel.landed && !nodes_.empty()) radius = nodes_.back().radius;
    const auto addNode = [&](const Vec3& at) {
      nodes_.push_back({.parcel = &parcel,
                        .position = at,
                        .radius = radius,
                        .flattening = flatteningOf(parcel, radius)});
    };
    if (nodes_.empty() && run.attached) addNode(run.root);
    const bool isCrowded =
        !nodes_.empty() && glm::distance(position, nodes_.back().position) < kLeastSpacing;
    if (isCrowded && parcel.landed && nodes_.size() > 1) {
      nodes_.pop_back();
    } else if (isCrowded) {
      continue;
    }
    addNode(position);
  }

  if (nodes_.size() == 1) {
    nodes_.front().radius = std::cbrt(0.75 * run.parcels.back().liquid.volume / kPi);
    nodes_.front().flattening = 1.0;
  }
}

/// Parcels differ from step to step more than surface tension would let the stream's section.
void Streamline::smoothNodes() {
  constexpr int kPasses = 3;
  for (int pass = 0; pass < kPasses; ++pass) {
    for (const auto value : {&StreamNode::radius, &StreamNode::flattening}) {
      double before = nodes_.front().*value;
      for (std::size_t i = 1; i + 1 < nodes_.size(); ++i) {
        const double mean = 0.25 * (before + nodes_[i + 1].*value) + 0.5 * nodes_[i].*value;
        before = std::exchange(nodes_[i].*value, mean);
      }
    }
  }
}

std::span<const StreamSection> Streamline::trace(const StreamRun& run) {
  placeNodes(run);
  smoothNodes();
  sections_.clear();
  Vec3 tangent = directionOr(run.parcels.back().velocity, -kUnitY);
  Vec3 across = run.parcels.back().across;
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    const StreamNode& node = nodes_[i];
    const Vec3 before = nodes_[i > 0 ? i - 1 : 0].position;
    const Vec3 after = nodes_[std::min(i + 1, nodes_.size() - 1)].position;
    tangent = directionOr(after - before, tangent);
    // Carried from section to section, so that the tube never twists.
    across = directionOr(alongPlane(across, tangent), basisAcross(tangent).u);
    StreamSection section = sectionAt(node, tangent, across);
    section.look = lookOf(node.parcel->liquid, run.dyes);
    if (i == 0 && !run.attached) {
      for (std::size_t k = kRoundedEnd.size(); k-- > 0;) {
        sections_.push_back(roundedOff(section, -tangent, kRoundedEnd[k]));
      }
    }
    sections_.push_back(section);
  }

  blendLooks();

  const Parcel& head = *nodes_.back().parcel;
  if (head.landed && nodes_.size() > 1 && glm::dot(tangent, head.wallNormal) < -0.3) {
    addFoot(tangent, head.wallNormal);
  } else {
    const StreamSection last = sections_.back();
    for (const Vec2& place : kRoundedEnd) sections_.push_back(roundedOff(last, tangent, place));
  }
  for (const Vessel* vessel : run.neighbors) {
    for (StreamSection& section : sections_) keepOutOfWall(section, *vessel);
  }
  return sections_;
}

/// Layers that pour together leave as alternate parcels, which should not show as stripes.
void Streamline::blendLooks() {
  constexpr float kCarriedOver = 0.8F;
  for (std::size_t i = sections_.size() - 1; i-- > 0;) {
    sections_[i].look = sections_[i].look.toward(sections_[i + 1].look, kCarriedOver);
  }
  for (std::size_t i = 1; i < sections_.size(); ++i) {
    sections_[i].look = sections_[i].look.toward(sections_[i - 1].look, kCarriedOver);
  }
}

/// Lays the last section in the surface that the stream meets, and flares the stream into it.
void Streamline::addFoot(const Vec3& tangent, const Vec3& surfaceNormal) {
  constexpr double kFlareHeight = 2e-3;  // m
  StreamSection foot = sections_.back();
  sections_.pop_back();
  const double height = std::min(kFlareHeight, 0.5 * foot.thickness);
  while (sections_.size() > 1 &&
         glm::distance(sections_.back().center, foot.center) < 1.5 * height) {
    sections_.pop_back();
  }

  const Vec3 slide = tangent / glm::dot(tangent, surfaceNormal);
  foot.a -= slide * glm::dot(foot.a, surfaceNormal);
  foot.b -= slide * glm::dot(foot.b, surfaceNormal);
  const Vec3 base = foot.center;
  for (const double rise : {1.0, 0.3, 0.0}) {
    foot.center = base + slide * (rise * height);
    foot.scale = 1.0 + cube(1.0 - rise) * 2.0 * height / foot.thickness;
    sections_.push_back(foot);
  }
}

}  // namespace decant
