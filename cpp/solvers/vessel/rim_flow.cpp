#include "solvers/vessel/rim_flow.h"

#include <algorithm>

#include "laws/outflow.h"

namespace decant {

double Head::flowOver(const RimEdge& edge) const {
  return edge.length() * crestFlow(medium, surface.depthOf(edge.middle()), gravity);
}

RimFlow rimFlow(const Mouth& mouth, const WetMouth& wet, const Head& head) {
  double weir = 0.0;
  double curtain = 0.0;
  for (const RimEdge& edge : wet.rim) {
    weir += head.flowOver(edge);
    curtain += edge.length() * head.surface.depthOf(edge.middle());
  }

  const double depth = head.surface.depthOf(wet.center);
  const double facingDown = std::max(0.0, -glm::dot(mouth.normal, head.surface.up));
  const double falling = facingDown * orificeFlow(head.medium, wet.area, depth, head.gravity);
  const double choked = orificeFlow(head.medium, mouth.area, depth, head.gravity);
  const double opening = std::clamp(curtain, facingDown * wet.area, std::max(mouth.area, wet.area));
  return {.rate = std::min(std::max(weir, falling), choked),
          .section = kDischargeCoefficient * opening};
}

}  // namespace decant
