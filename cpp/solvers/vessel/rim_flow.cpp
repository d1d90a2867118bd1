#include "solvers/vessel/rim_flow.h"

#include <algorithm>

#include "laws/outflow.h"

namespace decant {
namespace {

double facingDown(const Mouth& mouth, const Plane& surface) {
  return std::max(0.0, -glm::dot(mouth.normal, surface.up));
}

}  // namespace

double Head::flowOver(const RimEdge& edge) const {
  return edge.length() * crestFlow(medium, surface.depthOf(edge.middle()), gravity);
}

double rimFlow(const Mouth& mouth, const WetMouth& wet, const Head& head) {
  double weir = 0.0;
  for (const RimEdge& edge : wet.rim) weir += head.flowOver(edge);
  const double depth = head.surface.depthOf(wet.center);
  const double falling =
      facingDown(mouth, head.surface) * orificeFlow(head.medium, wet.area, depth, head.gravity);
  const double choked = orificeFlow(head.medium, mouth.area, depth, head.gravity);
  return std::min(std::max(weir, falling), choked);
}

double streamSection(const Mouth& mouth, const WetMouth& wet, const Plane& surface) {
  double curtain = 0.0;
  for (const RimEdge& edge : wet.rim) curtain += edge.length() * surface.depthOf(edge.middle());
  const double opening = std::max(curtain, facingDown(mouth, surface) * wet.area);
  return kDischargeCoefficient * std::min(opening, mouth.area);
}

}  // namespace decant
