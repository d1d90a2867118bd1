#pragma once

#include "meshing/look.h"
#include "solvers/common/ambience_survey.h"
#include "world/system.h"

namespace decant {

/// What the systems have in common whose liquid is made of particles, whichever solver moves them.
class ParticleLiquidSystem : public System, public LiquidHolder {
 public:
  [[nodiscard]] virtual const ParticleLiquid& particleLiquid(Id id) const = 0;

  [[nodiscard]] bool isAsleep(Id body) const final { return particleLiquid(body).isAsleep(); }
  void focusOn(std::span<const Obstacle> /*near*/) final {}

 protected:
  explicit ParticleLiquidSystem(const Context& context) : System(context) {
    world_.liquids.add(*this);
  }

  /// Of one liquid, whose particles are all in `box`.
  [[nodiscard]] Ambience ambienceIn(const ParticleLiquid& liquid, const Box<Vec3>& box,
                                    const Collider& solid, const Pose& pose) {
    const double reach = solid.bounds().radius + AmbienceSurvey::kReach * liquid.spacing();
    if (liquid.particles().empty() || box.squaredDistanceTo(pose.position) > square(reach))
      return {};
    world_.solids.gatherKinematic({.low = pose.position - reach, .high = pose.position + reach},
                                  walls_);
    return survey_.round(solid, pose, liquid, upAgainst(world_.settings.gravity), walls_);
  }

  void noteReceived(Id body, const Portion& liquid, const Inflow& inflow) {
    world_.events.noteReceived(inflow.time, body, inflow.source, liquid.volume);
  }

  /// There must be some liquid.
  [[nodiscard]] Look stirredLookOf(const Layers& liquid) const {
    return lookOf(liquid.meanMedium(), liquid.total(), world_.catalog.soluteAbsorptions());
  }
  [[nodiscard]] static Amount totalOf(const auto& liquids) {
    Amount sum;
    for (const ParticleLiquid& each : liquids) sum += each.liquid().total();
    return sum;
  }

 private:
  // Scratch, kept so that a steady step allocates nothing.
  AmbienceSurvey survey_;
  std::vector<Obstacle> walls_;
};

/// The particle fluid or FLIP liquid of `owner` that has this id. Throws `Error` if there is none.
[[nodiscard]] inline const ParticleLiquid& particleLiquidOf(const System& owner, Id id) {
  const auto* system = dynamic_cast<const ParticleLiquidSystem*>(&owner);
  if (system == nullptr) refuseId(id);
  return system->particleLiquid(id);
}

}  // namespace decant
