#pragma once

#include <span>
#include <vector>

#include "systems/collider/placed_collider.h"
#include "world/system.h"

namespace decant {

/// Solids that the application moves, and that hold no liquid.
class ColliderSystem final : public System, public SolidOwner {
 public:
  static constexpr Limit kColliders{.most = 10'000, .things = "colliders"};

  explicit ColliderSystem(const SystemSetup& setup);

  /// `solid` is the shape's own, if that has been made already.
  Id addCollider(ColliderShape shape, const Pose& pose, std::shared_ptr<const Collider> solid = {});
  void remove(Id id) override;
  void place(Id id, const Pose& pose) override;
  void teleport(Id id, const Motion& to) override;

  [[nodiscard]] std::span<const PlacedCollider> all() const { return colliders_; }
  [[nodiscard]] const Motion* motionOf(Id id) const override;

  void moveSolids(const Step& step) override;
  [[nodiscard]] bool isIdle() const override;
  void endFrame(const FrameEnd& frame) override;
  void save(SnapshotWriter& out) const override;
  void load(SnapshotReader& in) override;

  void listSolids(std::vector<Obstacle>& solids) const override;
  void takeImpulse(Id /*solid*/, const Impulse& /*impulse*/) override {}
  [[nodiscard]] double displacedAt(Id /*body*/, const Plane& /*level*/,
                                   double /*density*/) const override {
    return 0.0;
  }

 private:
  std::vector<PlacedCollider> colliders_;  ///< In id order.
};

}  // namespace decant
