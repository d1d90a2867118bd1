#pragma once

#include <cstdint>
#include <vector>

#include "geometry/solids/solid_shape.h"
#include "solvers/floating/hull.h"
#include "solvers/floating/ice.h"

namespace decant {

/// The impulse of a contact in the last step, from which the next step's solve starts.
struct CachedContact {
  Id other = kNoId;
  Vec3 point{0.0};    ///< In the body's frame.
  Vec3 impulse{0.0};  ///< On the body, in world axes, N·s.

  static void fields(auto& self, auto& visit) { visit(self.other, self.point, self.impulse); }
};

/// What streams and drops have given a body since its last step.
struct Blow {
  Twist momentum;     ///< N·s, and N·m·s about its centre.
  double mass = 0.0;  ///< See `Impulse`.

  static void fields(auto& self, auto& visit) { visit(self.momentum, self.mass); }
};

/// A rigid solid of even density that liquid bears up and drags. Its poses are those of its centre
/// of mass and its principal axes.
struct FloatingBody {
  Id id = kNoId;
  SolidShape solid;
  double mass = 0.0;  ///< kg.
  double friction = 0.0;
  /// With an id, it floats as this hull on open water, and not in vessels.
  Hull hull;
  std::vector<double> water;  ///< The world y of that water over each of the hull's probes.

  Pose start;  ///< As the present step began. Between frames it is `pose`.
  Pose pose;   ///< At the end of the last step.
  Pose shown;  ///< At the end of the last frame.
  Twist velocity;
  Id vessel = kNoId;           ///< The one that it is in.
  Vec3 flow{0.0};              ///< The velocity of the liquid round it, m/s.
  double displacedMass = 0.0;  ///< kg.
  double displacedVolume = 0.0;
  std::vector<CachedContact>
      cachedContacts;     ///< With solids, and with bodies that have higher ids.
  double quietFor = 0.0;  ///< s.
  Id sleepsWith = kNoId;  ///< Names the group that it wakes with; none while it is awake.
  Id pool = kNoId;        ///< The particle fluid or FLIP liquid that it is in.
  bool isWet = true;      ///< In its last step. It starts so, since being put in makes no splash.
  Blow blow;
  double fallenFor = 0.0;  ///< How long it has fallen with nothing under it, s.
  Ice ice;

  [[nodiscard]] bool isAsleep() const { return sleepsWith != kNoId; }
  [[nodiscard]] bool isHull() const { return hull.id != kNoId; }

  static void fields(auto& self, auto& visit) {
    visit(self.id, self.solid, self.mass, self.friction, self.hull, self.water, self.pose,
          self.shown, self.velocity, self.vessel, self.flow, self.displacedMass,
          self.displacedVolume, self.cachedContacts, self.quietFor, self.sleepsWith);
    visit.added("FloatingBody.pool", self.pool);
    visit.added("FloatingBody.isWet", self.isWet);
    visit.added("FloatingBody.blow", self.blow);
    visit.added("FloatingBody.fallenFor", self.fallenFor);
    visit.added("FloatingBody.ice", self.ice);
  }
};

/// A world's floating bodies and hulls, each in id order.
struct Floats {
  std::vector<FloatingBody> bodies;
  std::vector<Hull> hulls;
  std::uint32_t rearrangementsSeen = 0;

  static void fields(auto& self, auto& visit) {
    visit(self.bodies, self.hulls, self.rearrangementsSeen);
  }
};

}  // namespace decant
