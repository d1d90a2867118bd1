#include "systems/rods/rod_system.h"

#include <algorithm>
#include <utility>

#include "systems/kind.h"
#include "world/snapshot_checks.h"
#include "world/snapshot_sections.h"

namespace decant {

RodSystem::RodSystem(const SystemSetup& setup) : System(setup.context) {
  setup.things.add(Kind::kRodNetwork, *this, [this] { return std::span(networks_.all); });
}

Id RodSystem::add(RodNetwork network) {
  requireRoom(networks_.all.size(), kNetworks);
  const LiquidQuery* liquid = liquidOf(network, Instant::kFrameEnd);
  if (liquid == nullptr && network.vessel != kNoId) refuseId(network.vessel);
  if (network.density == 0.0) {
    const bool isWet = liquid != nullptr && liquid->overview().layerCount > 0;
    network.density = isWet ? liquid->mediumOf(0).density : network.liquidDensity;
  }
  network.id = world_.ids.upcoming();
  network.complete();
  sampleLiquid(network, liquid);
  for (std::size_t i = 0; i < liquids_.size(); ++i) network.nodes[i].flow = liquids_[i].flow;
  networks_.all.push_back(std::move(network));
  return world_.ids.next();
}

void RodSystem::remove(Id id) {
  if (!eraseById(networks_.all, id)) refuseId(id);
}

RodNetwork& RodSystem::edit(Id id) {
  RodNetwork& network = requireById(networks_.all, id);
  network.wake();
  return network;
}

void RodSystem::beforeTeleport(Id id, const Motion& from, const Motion& to) {
  for (RodNetwork& network : networks_.all) {
    const LiquidQuery* liquid =
        network.vessel == id ? liquidOf(network, Instant::kStepEnd) : nullptr;
    if (liquid == nullptr) continue;
    for (std::size_t i = 0; i < network.nodes.size(); ++i) {
      RodNode& node = network.nodes[i];
      if (node.isFixed || !liquid->encloses(node.position)) continue;
      const Vec3 gain = velocityGained(node.position, from, to);
      network.setNode(i, to.stepEnd().toWorld(from.stepEnd().toLocal(node.position)),
                      node.velocity + gain);
      node.flow += gain;
    }
  }
}

void RodSystem::save(SnapshotWriter& out) const { sections(*this, out); }

void RodSystem::load(SnapshotReader& in) {
  sections(*this, in);
  requireSound(std::ranges::all_of(networks_.all, &RodNetwork::isWellFormed),
               "a rod network does not fit together");
}

}  // namespace decant
