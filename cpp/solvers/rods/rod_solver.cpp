#include "solvers/rods/rod_solver.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace decant {
namespace {

// Drag coefficients at speed: a cylinder sideways, and a plate face on.
constexpr double kRodDrag = 1.0;
constexpr double kPlateDrag = 1.17;
// A mass under this share of its drag would be lost in rounding, and changes no result.
constexpr double kLeastMassShare = 1e-7;
// A rod counts as rigid when (ω dt)² is over this, where ω is the frequency at which it would ring.
constexpr double kRigid = 300.0;
constexpr double kTurnShare = 0.25;
// The solve ends when the energy of the residual is under this share of the energy solved so far,
// times the number of rods. So a small network is solved more exactly than a large one.
constexpr double kTolerance = 1e-8;
// Under this, motion has died away so far that dividing would overflow.
constexpr double kLeastCurvature = 1e-200;
// The solve also ends when its budget of work is used up. Stiff rods are then softer for a step,
// and catch up in later ones.
constexpr std::size_t kRodPassesInAStep = 60'000;
constexpr std::size_t kLeastPasses = 6;
constexpr std::size_t kMostPasses = 400;

Double4 inLanes(const Vec3& v) { return {v.x, v.y, v.z, 0.0}; }
Vec3 fromLanes(const Double4& v) { return {v[0], v[1], v[2]}; }

NodeLiquid liquidAt(const RodNetwork& network, std::span<const NodeLiquid> liquids,
                    std::size_t node) {
  if (!liquids.empty()) return liquids[node];
  return {
      .depth = kInfinity, .density = network.liquidDensity, .viscosity = network.liquidViscosity};
}

/// sin 2πx to within 1e-7, by Taylor's series. Every rod may be a muscle, and `std::sin` would cost
/// as much as the rest of a rod.
double sineOfTurns(double turns) {
  const double x = 2.0 * kPi * (std::abs(glm::fract(turns - 0.25) - 0.5) - 0.25);
  // Terms are paired, so that they do not all wait on each other (Estrin 1960).
  const double x2 = x * x;
  const double x4 = x2 * x2;
  const auto pair = [x2](double first, double second) { return first - second * x2; };
  return x * (pair(1.0, 1.0 / 6.0) + x4 * (pair(1.0 / 120.0, 1.0 / 5040.0) +
                                           x4 * pair(1.0 / 362'880.0, 1.0 / 39'916'800.0)));
}

/// The square of the part of a vector at right angles to a unit axis.
double squaredAcross(const Vec3& vector, const Vec3& axis) {
  return std::abs(glm::dot(vector, vector) - square(glm::dot(vector, axis)));
}

/// The wet share of the half of a rod that is next to a node. `skin` is how thick the rod is.
double wetShare(double depth, double otherDepth, double skin) {
  if (std::isinf(depth) || std::isinf(otherDepth)) return depth > 0.0 ? 1.0 : 0.0;
  const double middle = 0.75 * depth + 0.25 * otherDepth;
  return std::clamp(0.5 + middle / std::max(0.5 * std::abs(depth - otherDepth), skin), 0.0, 1.0);
}

}  // namespace

void RodSolver::accelerate(RodNetwork& network, std::span<const NodeLiquid> liquids,
                           const Vec3& gravity, double dt) {
  network.age += dt;
  unknowns_.clear();
  unknowns_.resize(network.nodes.size());
  // The depth over which a rod goes from dry to wet. It is at least the rod's diameter, and more
  // where the rod would otherwise bob faster than the steps can follow.
  double densest = 0.0;
  for (const NodeLiquid& liquid : liquids) densest = std::max(densest, liquid.density);
  const double skin =
      2.0 * std::max(network.radius, glm::length(gravity) * square(dt) * densest / network.density);
  addRods(network, liquids, skin, dt);
  addTriangles(network, liquids, dt);
  addNodes(network, liquids, gravity, dt);
  solve(network);
  balanceMomentum(network);

  for (std::size_t i = 0; i < unknowns_.size(); ++i) {
    network.nodes[i].gain = unknowns_[i].change;
    network.nodes[i].velocity += unknowns_[i].change;
  }
  const double perSecond = 1.0 / dt;
  for (std::size_t i = 0; i < links_.size(); ++i) {
    const Link& link = links_[i];
    const Vec3 parting = unknowns_[link.to].change - unknowns_[link.from].change;
    network.rods[i].tension +=
        (link.along + link.sideways) * glm::dot(fromLanes(link.axis), parting) * perSecond;
  }
}

void RodSolver::addRods(RodNetwork& network, std::span<const NodeLiquid> liquids, double skin,
                        double dt) {
  links_.resize(network.rods.size());
  Link* link = links_.data();
  const NodeLiquid endless = liquidAt(network, {}, 0);
  const double perSecond = 1.0 / dt;
  for (Rod& rod : network.rods) {
    const RodNode& from = network.nodes[rod.from];
    const RodNode& to = network.nodes[rod.to];
    const double length = std::max(glm::distance(from.position, to.position), 1e-12);
    double perLength = 1.0 / length;
    const Vec3 axis = (to.position - from.position) * perLength;
    double rest = rod.restLength;
    if (const auto& [amplitude, frequency, phase] = rod.muscle; amplitude != 0.0) {
      rest *= 1.0 + amplitude * sineOfTurns(frequency * network.age + phase * (0.5 / kPi));
    }

    // A taut rod resists turning too, by the tension that it really had (Tournier et al. 2015).
    if (length < 0.1 * rest) perLength = 10.0 / rest;
    const double taut = std::max(rod.tension, 0.0) * square(dt) * perLength;
    const double spring = rod.stiffness * square(dt);
    const double along = spring + rod.damping * dt;
    const Vec3 parting = to.velocity - from.velocity;
    // Nodes move in straight lines within a step, so a rod that turns is stretched a little. In a
    // rigid rod, undoing that stretch could throw a nearly straight joint far aside. So the rod
    // resists turning as if it were under the tension of that stretch.
    const double lengthening = glm::dot(parting, axis);
    double sideways = taut;
    if (const double rigid = spring - kRigid * std::min(from.mass, to.mass); rigid > 0.0) {
      const double squaredTurn = squaredAcross(parting, axis) * square(dt * perLength);
      sideways += kTurnShare * rigid * std::min(squaredTurn, 1.0);
    }
    *link = {.axis = inLanes(axis),
             .along = along - sideways,
             .sideways = sideways,
             .from = rod.from,
             .to = rod.to};
    ++link;
    const double impulse = rod.stiffness * (length - rest) * dt + along * lengthening;
    const Vec3 pull = axis * (impulse - sideways * lengthening) + parting * sideways;
    rod.tension = impulse * perSecond;
    unknowns_[rod.from].residual += pull;
    unknowns_[rod.to].residual -= pull;

    const Symmetric3 unitDrag = Symmetric3::about(axis, network.lengthwiseDrag, 1.0);
    const auto addHalf = [&] [[gnu::always_inline]] (std::uint32_t node, std::uint32_t other) {
      Unknown& unknown = unknowns_[node];
      const NodeLiquid& liquid = liquids.empty() ? endless : liquids[node];
      const double wetLength =
          0.5 * length *
          (liquids.empty() ? 1.0 : wetShare(liquid.depth, liquids[other].depth, skin));
      const double speed =
          std::sqrt(squaredAcross(network.nodes[node].velocity - liquid.flow, axis));
      const double drag = wetLength * rod.exposure * dt *
                          (network.rodFriction * liquid.viscosity +
                           kRodDrag * liquid.density * network.radius * speed);
      unknown.weight += unitDrag * drag;
      unknown.springs += along;
      unknown.length += 0.5 * length;
      unknown.wetLength += wetLength;
    };
    addHalf(rod.from, rod.to);
    addHalf(rod.to, rod.from);
  }
}

void RodSolver::addTriangles(const RodNetwork& network, std::span<const NodeLiquid> liquids,
                             double dt) {
  for (const auto& corners : network.triangles) {
    const Vec3& first = network.nodes[corners[0]].position;
    const Vec3 across = glm::cross(network.nodes[corners[1]].position - first,
                                   network.nodes[corners[2]].position - first);
    const double twiceArea = glm::length(across);
    if (twiceArea == 0.0) continue;
    const Vec3 normal = across / twiceArea;
    for (const std::uint32_t node : corners) {
      const NodeLiquid liquid = liquidAt(network, liquids, node);
      const double speed = std::abs(glm::dot(network.nodes[node].velocity - liquid.flow, normal));
      const double pressure =
          network.surfaceFriction * liquid.viscosity + 0.5 * kPlateDrag * liquid.density * speed;
      Unknown& unknown = unknowns_[node];
      const double wet = unknown.length > 0.0
                             ? unknown.wetLength / unknown.length
                             : wetShare(liquid.depth, liquid.depth, network.radius);
      unknown.weight += Symmetric3::about(normal, wet * twiceArea / 6.0 * pressure * dt, 0.0);
    }
  }
}

void RodSolver::addNodes(RodNetwork& network, std::span<const NodeLiquid> liquids,
                         const Vec3& gravity, double dt) {
  for (std::size_t i = 0; i < unknowns_.size(); ++i) {
    RodNode& node = network.nodes[i];
    Unknown& unknown = unknowns_[i];
    const NodeLiquid liquid = liquidAt(network, liquids, i);
    const double wet = unknown.length > 0.0 ? unknown.wetLength / unknown.length
                                            : wetShare(liquid.depth, liquid.depth, network.radius);
    const double buoyed = wet * (liquid.density / network.density);
    unknown.residual +=
        (gravity * (dt * (1.0 - buoyed)) + (liquid.flow - node.flow) * buoyed) * node.mass -
        unknown.weight * (node.velocity - liquid.flow);
    node.flow = liquid.flow;
    if (network.isFlat) unknown.residual.z = 0.0;

    unknown.weight.diagonal += std::max(node.mass, kLeastMassShare * unknown.weight.trace());
    if (node.isFixed) continue;
    // The preconditioner is the inverse of mass and drag, so a node with no springs is solved in
    // one pass. Springs are added only for a node so light that it would slow the convergence of
    // the rest.
    Symmetric3 own = unknown.weight;
    own.diagonal += std::max(0.1 * unknown.springs - own.trace(), 0.0);
    unknown.preconditioner = own.inverse();
  }
}

double RodSolver::respond() {
  const std::span<Probe> probes = probes_;
  for (const Link& link : links_) {
    Probe& from = probes[link.from];
    Probe& to = probes[link.to];
    const Double4 parting = to.search - from.search;
    const Double4 products = link.axis * parting;
    const Double4 halves = products + Double4::shuffle<2, 3, 0, 1>(products, products);
    const Double4 lengthening = halves + Double4::shuffle<1, 0, 1, 0>(halves, halves);
    const Double4 pull =
        link.axis * (Double4::shuffle<0, 1, 0, 1>(lengthening, lengthening) * link.along) +
        parting * link.sideways;
    from.response -= pull;
    to.response += pull;
  }
  Double4 curvature;
  for (const Probe& probe : probes_) curvature += probe.search * probe.response;
  return curvature.sum();
}

double RodSolver::advance(double stride) {
  double left = 0.0;
  for (std::size_t i = 0; i < unknowns_.size(); ++i) {
    Unknown& node = unknowns_[i];
    node.change += fromLanes(probes_[i].search) * stride;
    node.residual -= fromLanes(probes_[i].response) * stride;
    node.preconditioned = node.preconditioner * node.residual;
    left += glm::dot(node.residual, node.preconditioned);
  }
  return left;
}

/// Conjugate gradients (Hestenes and Stiefel 1952), from the best multiple of the last gains.
void RodSolver::solve(const RodNetwork& network) {
  probes_.resize(unknowns_.size());
  double slope = 0.0;
  for (std::size_t i = 0; i < unknowns_.size(); ++i) {
    const Vec3& gain = network.nodes[i].gain;
    probes_[i] = {.search = inLanes(gain), .response = inLanes(unknowns_[i].weight * gain)};
    slope += glm::dot(gain, unknowns_[i].residual);
  }
  const auto strideFor = [this](double downhill) {
    const double curvature = respond();
    return curvature > kLeastCurvature ? downhill / curvature : 0.0;
  };
  double stride = strideFor(slope);
  double done = stride * slope;
  double left = advance(stride);

  const std::size_t passes =
      std::clamp(kRodPassesInAStep / (links_.size() + 1), kLeastPasses, kMostPasses);
  const double tolerance = kTolerance * std::min(static_cast<double>(links_.size()), 1e4);
  double keep = 0.0;
  for (std::size_t pass = 0; pass < passes && left > (pass > 0 ? tolerance * done : 0.0); ++pass) {
    for (std::size_t i = 0; i < unknowns_.size(); ++i) {
      const Vec3 search = unknowns_[i].preconditioned + fromLanes(probes_[i].search) * keep;
      probes_[i] = {.search = inLanes(search), .response = inLanes(unknowns_[i].weight * search)};
    }
    stride = strideFor(left);
    done += stride * left;
    const double next = advance(stride);
    keep = next / left;
    left = next;
  }
}

/// However early the solve ended, a free network's own rods must not push it along.
void RodSolver::balanceMomentum(const RodNetwork& network) {
  if (std::ranges::any_of(network.nodes, &RodNode::isFixed)) return;
  Symmetric3 weight;
  Vec3 residual{0.0};
  for (const Unknown& node : unknowns_) {
    weight += node.weight;
    residual += node.residual;
  }
  const Vec3 shift = weight.inverse() * residual;
  for (Unknown& node : unknowns_) node.change += shift;
}

}  // namespace decant
