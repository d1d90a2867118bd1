#include "meshing/streamline.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <utility>

#include "laws/droplets.h"
#include "laws/foam.h"
#include "solvers/jet/stretching.h"

namespace decant {
namespace {

// Parcels nearer than this to the last one drawn add nothing to the shape. m.
constexpr double kLeastSpacing = 4e-4;
// Parcels older than this no longer move with the lip. s.
constexpr double kTimeWithLip = 0.03;
constexpr double kMostFlattening = 6.0;
constexpr double kFlatteningOnWall = 1.8;
constexpr double kFlatteningOfFoam = 2.4;

// Ripples are drawn once they are within this many e-foldings of parting the thread.
constexpr double kVisibleGrowth = 3.5;
constexpr double kNodesInRipple = 8.0;
constexpr double kMostNodesInParcel = 16.0;

/// (Distance past the last section, scale) round an end, in radii.
constexpr std::array<Vec2, 3> kRoundedEnd{{{0.5, 0.866}, {0.866, 0.5}, {1.0, 0.0}}};

bool isRunningOnWall(const Parcel& parcel) { return parcel.isOnWall() && !parcel.landed; }

/// A turbulent stream is lumpy, and one off a lip is never quite smooth. These swellings ride down
/// with the liquid and grow as it falls. They are drawn only, and average to nothing.
double lumps(const Parcel& parcel, const StreamRun& run) {
  constexpr double kGrowthTime = 0.11;  // s
  const Medium& medium = parcel.liquid.medium;
  const double birth = run.time - parcel.age;
  if (parcel.isFoam()) return 1.0 + 0.09 * (std::sin(17.0 * birth) + std::sin(41.0 * birth));
  if (parcel.spreading > 0.0) {
    // A film that runs this fast always ripples (Kapitza 1948). Each strand has its own phase.
    const double phase = 9.0 * parcel.across.x + 5.0 * parcel.across.z;
    return 1.0 + 0.1 * (std::sin(310.0 * birth + phase) + std::sin(127.0 * birth - phase));
  }
  const double reynolds =
      parcel.flow / (std::sqrt(0.25 * kPi * parcel.section) * medium.kinematicViscosity());
  const double size = std::max(0.06 * glm::smoothstep(2000.0, 4000.0, reynolds),
                               run.isRound ? 0.0 : 0.008 * liveliness(medium));
  if (size == 0.0 || medium.surfaceTension <= 0.0) return 1.0;
  const double wave =
      0.6 * std::sin(71.0 * birth) + std::sin(173.0 * birth) + 0.6 * std::sin(283.0 * birth);
  return 1.0 + size * std::min(square(parcel.age / kGrowthTime), 1.0) * wave;
}

/// The radius of a thread over its mean, as the ripples that will part it have shaped it.
double necking(double growthLeft, double phase) {
  const double size = 0.8 * std::exp(-std::max(growthLeft, 0.0));
  return (1.0 + size * std::cos(2.0 * kPi * phase)) / std::sqrt(1.0 + 0.5 * square(size));
}

/// The bead at a free end holds what the end has gathered beyond its own step's flow.
Sphere beadAt(const StreamNode& end, double step) {
  const Parcel& parcel = *end.parcel;
  // A thick thread's parcels hold many steps' flow each, and its ends draw back too slowly to see.
  const double gathered = hangsThick(parcel) ? 0.0 : parcel.liquid.volume - parcel.flow * step;
  const bool shows = parcel.isFalling() && gathered > 4.0 / 3.0 * kPi * cube(end.radius);
  return {.center = end.position, .radius = shows ? 0.5 * sphereDiameter(gathered) : 0.0};
}

double widthIn(const Sphere& bead, const Vec3& point) {
  return std::sqrt(std::max(square(bead.radius) - square(glm::distance(point, bead.center)), 0.0));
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

/// A stream's section is its flow over the speed at which its parcels follow each other.
double sectionOf(std::span<const Parcel> parcels, std::size_t i) {
  const Parcel& parcel = parcels[i];
  if (parcel.isFoam())
    return parcel.flow / std::max(glm::length(parcel.velocity), foamSpeed(parcel.flow));
  if (parcel.age == 0.0) return parcel.section;
  const Parcel& older = i > 0 && parcels[i - 1].isFalling() ? parcels[i - 1] : parcel;
  const Parcel& newer =
      i + 1 < parcels.size() && parcels[i + 1].isFalling() ? parcels[i + 1] : parcel;
  const double speed = parcel.isFalling() && older.age > newer.age
                           ? glm::distance(older.position, newer.position) / (older.age - newer.age)
                           : glm::length(parcel.velocity);
  return parcel.flow / std::max(speed, parcel.flow / parcel.section);
}

/// Width over the diameter of a round thread.
double flatteningOf(const Parcel& parcel, double radius, const StreamRun& run) {
  if (parcel.isFoam() && isRunningOnWall(parcel)) return kFlatteningOfFoam;
  double halfWidth = parcel.halfWidth;
  if (const std::optional<Mouth>& mouth = run.overflowing; mouth && isRunningOnWall(parcel)) {
    // The strands of an overflow share the way round, which is short on a stem.
    const double fromAxis = glm::length(alongPlane(parcel.position - mouth->center, mouth->normal));
    halfWidth = std::min(halfWidth, fromAxis * kPi / Spout::kSectors);
  }
  const double sheet = std::min(halfWidth / radius, kMostFlattening);
  if (isRunningOnWall(parcel)) return std::max(sheet, kFlatteningOnWall);
  return run.isRound ? 1.0 : std::max(sheet, 1.0) * chainFlattening(parcel);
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
          .thickness = 2.0 * halfThickness,
          .onWall = onWall ? &parcel : nullptr};
}

/// Only a parcel's centre is stopped by a wall, so its section is moved off to clear it.
void keepOutOfWall(StreamSection& section, const Vessel& vessel) {
  const Vec3 center = vessel.pose().toLocal(section.center);
  const Sphere bounds = vessel.wall().bounds();
  if (glm::distance(center, bounds.center) > bounds.radius) return;
  const double reach = section.scale * (glm::length(section.a) + glm::length(section.b));
  const Proximity near = vessel.wall().proximityWithin(center, reach);
  const Vec3 normal = vessel.pose().directionToWorld(near.normal);
  const Vec2 toWall{glm::dot(section.a, normal), glm::dot(section.b, normal)};
  section.center += normal * std::max(0.0, section.scale * glm::length(toWall) - near.distance);
}

StreamSection roundedOff(StreamSection section, const Vec3& outward, const Vec2& place) {
  section.center += outward * (0.5 * section.thickness * place.x);
  section.scale = place.y;
  return section;
}

/// The bead's radius if it reaches the point, and otherwise 0.
double radiusRound(const Sphere& bead, const Vec3& point) {
  return widthIn(bead, point) > 0.0 ? bead.radius : 0.0;
}

}  // namespace

void Streamline::placeNodes(const StreamRun& run) {
  nodes_.clear();
  for (std::size_t i = run.parcels.size(); i-- > 0;) {
    const Parcel& parcel = run.parcels[i];
    const double withLip = std::max(0.0, 1.0 - parcel.age / kTimeWithLip);
    const Vec3 position = parcel.position + run.lipShift * withLip;
    double radius =
        std::sqrt(sectionOf(run.parcels, i) * (1.0 + parcel.gas) / kPi) * lumps(parcel, run);
    if (parcel.landed && !nodes_.empty()) radius = nodes_.back().radius;
    const auto addNode = [&](const Vec3& at) {
      nodes_.push_back({.parcel = &parcel,
                        .position = at,
                        .radius = radius,
                        .flattening = flatteningOf(parcel, radius, run)});
    };
    if (nodes_.empty() && run.attached) {
      if (run.hangsFromCoat) {
        // It is drawn out of the coat as a funnel, whose wide end is hidden in that.
        addNode(run.root -
                directionOr(run.parcels.front().position - run.root, Vec3{0.0}) * (1.2 * radius));
        nodes_.back().radius *= 1.8;
      }
      addNode(run.root);
    }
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
  // What a film sheds is round at once, however wide the film was.
  for (StreamNode& node : nodes_) {
    if (node.parcel->divided && node.parcel->isFalling() && node.parcel->halfWidth == 0.0)
      node.flattening = 1.0;
  }
}

/// Adds nodes where the thread necks before it parts, and where an end has drawn back into a bead.
void Streamline::addBeads(const StreamRun& run) {
  const Sphere tail = run.attached ? Sphere{} : beadAt(nodes_.front(), run.step);
  const Sphere head = beadAt(nodes_.back(), run.step);
  const auto necks = [](const StreamNode& node) {
    return node.parcel->growthLeft < kVisibleGrowth && !node.parcel->isOnWall();
  };
  if (tail.radius + head.radius == 0.0 && std::ranges::none_of(nodes_, necks)) return;

  std::swap(nodes_, coarseNodes_);
  nodes_.clear();
  for (std::size_t i = 0; i < coarseNodes_.size(); ++i) {
    const StreamNode& from = coarseNodes_[i];
    const StreamNode& to = coarseNodes_[std::min(i + 1, coarseNodes_.size() - 1)];
    const double length = glm::distance(from.position, to.position);
    const double bead = std::max(radiusRound(tail, from.position), radiusRound(head, to.position));
    const double ripples = std::abs(to.parcel->ripplePhase - from.parcel->ripplePhase);
    // Ripples too fine for the nodes to follow are left out.
    const bool showsRipples = necks(from) && ripples * 3.0 < kMostNodesInParcel;
    const double wanted = std::max(showsRipples ? ripples * kNodesInRipple : 0.0,
                                   bead > 0.0 ? 3.0 * length / bead : 0.0);
    const auto count = static_cast<int>(std::clamp(std::ceil(wanted), 1.0, kMostNodesInParcel));
    for (int k = 0; k < count; ++k) {
      const double share = static_cast<double>(k) / count;
      StreamNode node{.parcel = from.parcel,
                      .position = glm::mix(from.position, to.position, share),
                      .radius = std::lerp(from.radius, to.radius, share),
                      .flattening = std::lerp(from.flattening, to.flattening, share)};
      if (showsRipples) {
        const Parcel& next = necks(to) ? *to.parcel : *from.parcel;
        node.radius *= necking(std::lerp(from.parcel->growthLeft, next.growthLeft, share),
                               std::lerp(from.parcel->ripplePhase, to.parcel->ripplePhase, share));
      }
      const double beaded = std::max(widthIn(tail, node.position), widthIn(head, node.position));
      if (beaded > node.radius) {
        node.radius = beaded;
        node.flattening = 1.0;
      }
      nodes_.push_back(node);
    }
  }
}

std::span<const StreamSection> Streamline::hang(const Pendant& pendant, const Vec3& tip,
                                                const Vec3& up, Dyes dyes) {
  constexpr int kNeckSections = 8;
  constexpr int kBulbSections = 6;
  const double volume = pendant.layers.volume();
  const double radius = 0.5 * sphereDiameter(volume);
  const double width = std::max(radius, 0.5 * pendant.tip);
  const double height = std::min(radius, 1.5 * volume / (kPi * square(width)));
  const double sag = pendant.sag(volume);
  const PlaneBasis basis = basisAcross(-up);
  const Look look = lookOf(pendant.layers.top(), dyes);
  const auto add = [&](double depth, double halfWidth) {
    sections_.push_back({.center = tip - up * depth,
                         .a = basis.u * width,
                         .b = basis.v * width,
                         .scale = halfWidth / width,
                         .thickness = 2.0 * radius,
                         .look = look});
  };

  // A bulb under a neck, which starts as wide as the tip and is drawn thin as the bulb sinks.
  sections_.clear();
  add(0.0, 0.0);
  const double thinning = glm::smoothstep(0.8, 2.2, sag / radius);
  for (int k = 0; k < kNeckSections; ++k) {
    const double share = static_cast<double>(k) / kNeckSections;
    const double bulb =
        width * std::sqrt(std::max(1.0 - square(sag * (1.0 - share) / height), 0.0));
    const double neck = 0.5 * pendant.tip * (1.0 - 0.7 * thinning * std::sin(kPi * share));
    add(sag * share, std::lerp(neck, std::max(bulb, neck), glm::smoothstep(0.0, 0.7, share)));
  }
  for (int k = 0; k <= kBulbSections; ++k) {
    const double angle = 0.5 * kPi * k / kBulbSections;
    add(sag + height * std::sin(angle), width * std::cos(angle));
  }
  return sections_;
}

std::span<const StreamSection> Streamline::trace(const StreamRun& run) {
  placeNodes(run);
  smoothNodes();
  addBeads(run);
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
    if (node.parcel->gas > 0.0) section.look = section.look.frothed(node.parcel->gas);
    if (i == 0 && !run.attached) {
      for (std::size_t k = kRoundedEnd.size(); k-- > 0;) {
        sections_.push_back(roundedOff(section, -tangent, kRoundedEnd[k]));
      }
    }
    sections_.push_back(section);
  }

  blendLooks();

  const Parcel& head = *nodes_.back().parcel;
  if (head.landed && run.pile && addCoils(*run.pile)) return sections_;
  if (head.landed && nodes_.size() > 1 && glm::dot(tangent, head.wallNormal) < -0.3) {
    addFoot(tangent, head);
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
void Streamline::addFoot(const Vec3& tangent, const Parcel& head) {
  const Vec3& surfaceNormal = head.wallNormal;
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
    if (head.spreading > 0.0 && rise < 1.0) foot.onWall = &head;
    sections_.push_back(foot);
  }
}

}  // namespace decant
