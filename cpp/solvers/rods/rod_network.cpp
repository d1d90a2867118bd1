#include "solvers/rods/rod_network.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/heap_sort.h"

namespace decant {
namespace {

constexpr double kDefaultSlenderness = 20.0;          // A rod's mean length over its radius.
constexpr double kDefaultRinging = 2.0 * kPi * 50.0;  // Of a rod's lighter end, rad/s.
constexpr double kShortest = 1e-9;                    // m
constexpr unsigned kIndexBits = 21;

static_assert(RodNetwork::kMostParts < 1U << kIndexBits);

/// Sorts the rods by their two nodes, and notes where each has gone. The two nodes and the rod's
/// index are packed into one key.
void orderRods(RodNetwork& network) {
  std::vector<std::uint64_t> keys;
  keys.reserve(network.rods.size());
  for (Rod& rod : network.rods) {
    if (rod.from > rod.to) std::swap(rod.from, rod.to);
    keys.push_back(((std::uint64_t{rod.from} << kIndexBits | rod.to) << kIndexBits) | keys.size());
  }
  heapSort(keys);
  const std::vector<Rod> given = network.rods;
  network.places.resize(given.size());
  for (std::uint32_t place = 0; place < given.size(); ++place) {
    const std::size_t index = keys[place] % (1U << kIndexBits);
    network.rods[place] = given[index];
    network.places[index] = place;
  }
}

}  // namespace

void RodNetwork::complete() {
  orderRods(*this);
  std::vector<double> lengths(nodes.size());
  double meanLength = kShortest;
  for (Rod& rod : rods) {
    const double length =
        std::max(glm::distance(nodes[rod.from].position, nodes[rod.to].position), kShortest);
    if (rod.restLength == 0.0) rod.restLength = length;
    meanLength += rod.restLength / static_cast<double>(rods.size());
    lengths[rod.from] += 0.5 * rod.restLength;
    lengths[rod.to] += 0.5 * rod.restLength;
  }
  if (radius == 0.0) radius = meanLength / kDefaultSlenderness;
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    RodNode& node = nodes[i];
    if (node.mass == 0.0) node.mass = density * kPi * square(radius) * std::max(lengths[i], radius);
    setNode(i, node.position, node.velocity);
  }
  for (Rod& rod : rods) {
    if (rod.stiffness >= 0.0) continue;
    rod.stiffness = std::min(nodes[rod.from].mass, nodes[rod.to].mass) * square(kDefaultRinging);
  }

  // A slender body as long as the network (Cox 1970), and a disc with the area of its triangles.
  const Box<Vec3> bounds = box();
  const double slenderness = std::max(glm::distance(bounds.low, bounds.high) / radius, 2.0);
  rodFriction = 4.0 * kPi / (std::log(slenderness) + 0.193);
  double area = square(radius);
  for (const auto& [a, b, c] : triangles) {
    const Vec3& corner = nodes[a].position;
    area += 0.5 * glm::length(glm::cross(nodes[b].position - corner, nodes[c].position - corner));
  }
  surfaceFriction = 16.0 / std::sqrt(kPi * area);
}

void RodNetwork::setNode(std::size_t index, const Vec3& position, const Vec3& velocity) {
  RodNode& node = nodes[index];
  node.position = {position.x, position.y, isFlat ? node.position.z : position.z};
  node.velocity =
      node.isFixed ? Vec3{0.0} : Vec3{velocity.x, velocity.y, isFlat ? 0.0 : velocity.z};
}

bool RodNetwork::isWellFormed() const {
  bool isSound = !nodes.empty() && places.size() == rods.size() && radius > 0.0 && density > 0.0;
  for (const RodNode& node : nodes) isSound = isSound && node.mass > 0.0;
  for (const Rod& rod : rods) isSound = isSound && rod.from < rod.to && rod.to < nodes.size();
  for (const std::uint32_t place : places) isSound = isSound && place < rods.size();
  for (const auto& [a, b, c] : triangles) isSound = isSound && std::max({a, b, c}) < nodes.size();
  return isSound;
}

Vec3 RodNetwork::centerOfMass() const {
  Vec3 moment{0.0};
  double mass = 0.0;
  for (const RodNode& node : nodes) {
    moment += node.position * node.mass;
    mass += node.mass;
  }
  return moment / mass;
}

Box<Vec3> RodNetwork::box() const {
  Box<Vec3> bounds;
  for (const RodNode& node : nodes) bounds.include(node.position);
  return bounds;
}

}  // namespace decant
