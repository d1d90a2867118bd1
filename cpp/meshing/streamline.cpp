#include "meshing/streamline.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

namespace decant {
namespace {

// Parcels nearer than this to the last one drawn add nothing to the shape. m.
constexpr double kLeastSpacing = 4e-4;
// Parcels older than this no longer move with the lip. s.
constexpr double kTimeWithLip = 0.03;
// Width over the diameter of a round thread.
constexpr double kMostFlattening = 6.0;
constexpr double kFlatteningOnWall = 1.8;

/// (Distance past the last section, scale) round an end, in radii.
const std::array<Vec2, 3> kRoundedEnd{{{0.5, 0.866}, {0.866, 0.5}, {1.0, 0.0}}};

/// A real stream is never a perfect rod. These swellings ride down with the liquid, grow as it
/// falls, and fade in thick liquids. They are drawn only, and average to nothing.
double ripple(const Parcel& parcel, double time) {
  constexpr double kGrowthTime = 0.14;        // s
  constexpr double kCalmingViscosity = 0.05;  // Pa·s
  const double birth = time - parcel.age;
  const double wave =
      0.5 * std::sin(97.0 * birth) + std::sin(211.0 * birth) + 0.8 * std::sin(337.0 * birth);
  const double growth = std::min(square(parcel.age / kGrowthTime), 1.0);
  return 1.0 + 0.055 * growth * wave / (1.0 + parcel.liquid.medium.viscosity / kCalmingViscosity);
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

/// Stretches `v` by `factor` along `wide` and squeezes it along `thin`, which keeps areas.
Vec3 flatten(const Vec3& v, const Vec3& wide, const Vec3& thin, double factor) {
  return wide * (glm::dot(v, wide) * factor) + thin * (glm::dot(v, thin) / factor);
}

/// `across` is a unit vector at right angles to `tangent`, and is where θ is 0.
StreamSection sectionAt(const Parcel& parcel, const Vec3& position, double radius,
                        const Vec3& tangent, const Vec3& across) {
  const bool onWall = parcel.isOnWall() && !parcel.landed;
  const Vec3 widest =
      onWall ? glm::cross(tangent, parcel.wallNormal) : alongPlane(parcel.across, tangent);
  const Vec3 wide = directionOr(widest, across);
  const Vec3 thin = glm::cross(tangent, wide);
  const double factor =
      std::clamp(parcel.halfWidth / radius, onWall ? kFlatteningOnWall : 1.0, kMostFlattening);
  const double halfThickness = radius / factor;
  return {.center = onWall ? position + parcel.wallNormal * halfThickness : position,
          .a = flatten(across * radius, wide, thin, factor),
          .b = flatten(glm::cross(tangent, across) * radius, wide, thin, factor),
          .thickness = 2.0 * halfThickness};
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
    if (nodes_.empty() && run.attached) nodes_.push_back({&parcel, run.root, radius});
    if (parcel.landed && !nodes_.empty()) radius = nodes_.back().radius;
    const bool isCrowded =
        !nodes_.empty() && glm::distance(position, nodes_.back().position) < kLeastSpacing;
    if (isCrowded && parcel.landed && nodes_.size() > 1) {
      nodes_.pop_back();
    } else if (isCrowded) {
      continue;
    }
    nodes_.push_back({&parcel, position, radius});
  }

  if (nodes_.size() == 1) {
    nodes_.front().radius = std::cbrt(0.75 * run.parcels.back().liquid.volume / kPi);
  }
  // The flow changes from step to step faster than surface tension would let the section.
  for (std::size_t i = 1; i + 1 < nodes_.size(); ++i) {
    nodes_[i].radius =
        0.25 * (nodes_[i - 1].radius + nodes_[i + 1].radius) + 0.5 * nodes_[i].radius;
  }
}

std::span<const StreamSection> Streamline::trace(const StreamRun& run) {
  placeNodes(run);
  sections_.clear();
  Vec3 tangent = directionOr(run.parcels.back().velocity, -kUnitY);
  Vec3 across = run.parcels.back().across;
  for (std::size_t i = 0; i < nodes_.size(); ++i) {
    const Node& node = nodes_[i];
    const Vec3 before = nodes_[i > 0 ? i - 1 : 0].position;
    const Vec3 after = nodes_[std::min(i + 1, nodes_.size() - 1)].position;
    tangent = directionOr(after - before, tangent);
    // Carried from section to section, so that the tube never twists.
    across = directionOr(alongPlane(across, tangent), basisAcross(tangent).u);
    StreamSection section = sectionAt(*node.parcel, node.position, node.radius, tangent, across);
    section.look = lookOf(node.parcel->liquid, run.dyes);
    if (i == 0 && !run.attached) {
      for (std::size_t k = kRoundedEnd.size(); k-- > 0;) {
        sections_.push_back(roundedOff(section, -tangent, kRoundedEnd[k]));
      }
    }
    sections_.push_back(section);
  }

  const Parcel& head = *nodes_.back().parcel;
  if (head.landed && nodes_.size() > 1 && glm::dot(tangent, head.wallNormal) < -0.3) {
    addFoot(tangent, head.wallNormal);
  } else {
    const StreamSection last = sections_.back();
    for (const Vec2& place : kRoundedEnd) sections_.push_back(roundedOff(last, tangent, place));
  }
  return sections_;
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
