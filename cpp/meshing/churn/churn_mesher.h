#pragma once

#include "meshing/churn/churn_net.h"
#include "solvers/vessel/vessel.h"

namespace decant {

/// Draws one vessel's churning liquid as a single layer, in the vessel's frame.
class ChurnMesher {
 public:
  /// `sinceStep` is how long ago the last step ended, s.
  void fill(const Vessel& vessel, const Churn& churn, double sinceStep, Dyes dyes, RenderMesh& out);

 private:
  ChurnField field_;
  ChurnNet net_;
};

}  // namespace decant
