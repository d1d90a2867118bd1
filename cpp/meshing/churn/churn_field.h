#pragma once

#include "solvers/churn/churn.h"
#include "solvers/vessel/waves/relief.h"

namespace decant {

/// The surface that churning liquid has just left, or is about to have again.
struct CalmSurface {
  Plane plane;
  Relief relief;
  double volume = 0.0;  ///< Under it, m³.
  double weight = 0.0;  ///< How far it is drawn in place of the particles, from 0 to 1.
};

/// How far each point of a cavity is from the surface of its churning liquid.
///
/// The particles are spread on a lattice and blurred. That is divided by the room there is, blurred
/// alike, so the surface runs straight on into the wall. Solids count as far as they are wet, so it
/// runs through those too. It lies where it encloses the right volume.
class ChurnField {
 public:
  /// `volume` is the liquid's with its foam, m³, and the particles are drawn `seconds` on from
  /// their last step.
  void measure(const Churn& churn, double volume, const CalmSurface& calm, double seconds);

  /// Negative in the liquid, m. It is true near the surface, and no more than `range` anywhere.
  [[nodiscard]] const Voxels& liquid() const { return liquid_; }
  [[nodiscard]] float range() const;
  /// On the same lattice; negative inside.
  [[nodiscard]] const Field& cavity() const { return cavity_; }

 private:
  void layLattice(const Churn& churn);
  void spreadPoint(const Float4& place, float mass);
  void blur(Field& field);
  void blendWith(const CalmSurface& calm);
  /// The fill at which a surface encloses this many nodes.
  [[nodiscard]] float levelFor(float nodes, float lostAtWall);

  Voxels liquid_;  ///< It holds the fill until the end.
  Field cavity_;
  Field inside_;   ///< The share of each node's cube that is in the cavity.
  Field perRoom_;  ///< One over that when it is blurred, or 0 far outside.
  Field scratch_;
};

}  // namespace decant
