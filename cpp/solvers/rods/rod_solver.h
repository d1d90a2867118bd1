#pragma once

#include <span>
#include <vector>

#include "base/lanes.h"
#include "solvers/rods/rod_network.h"
#include "solvers/rods/symmetric3.h"

namespace decant {

/// The liquid at a node, or the nearest liquid if the node is above it.
struct NodeLiquid {
  double depth = -kInfinity;  ///< Under the surface, m.
  double density = 0.0;       ///< kg/m³.
  double viscosity = 0.0;     ///< Pa·s.
  Vec3 flow{0.0};
};

/// Finds a network's new velocities by one step of backward Euler (Baraff and Witkin 1998).
///
/// All the drag on a node is one matrix, applied to the velocity that the step ends with. So it can
/// at most stop the node, and no rod comes before another. It keeps only scratch storage.
class RodSolver {
 public:
  /// `liquids` has one entry for each node, or none in an endless liquid.
  void accelerate(RodNetwork& network, std::span<const NodeLiquid> liquids, const Vec3& gravity,
                  double dt);

 private:
  /// A node's part in the system. Everything is an impulse, or an impulse for each m/s.
  struct Unknown {
    Vec3 residual{0.0};
    Vec3 preconditioned{0.0};  ///< `preconditioner` times `residual`.
    Vec3 change{0.0};
    Symmetric3 weight;          ///< Its drag, and later its mass too.
    Symmetric3 preconditioner;  ///< The preconditioner.
    double springs = 0.0;
    double length = 0.0;  ///< Of the halves of rods that it carries, m.
    double wetLength = 0.0;
  };

  /// A change of velocity that is being tried at a node, and the impulse that it would take. The
  /// solve is mostly spent on these and on links, so their vectors are lanes, of which the last is
  /// 0.
  struct Probe {
    Double4 search;
    Double4 response;
  };

  /// A rod, made linear about where it is.
  struct Link {
    Double4 axis;
    double along;  ///< The extra stiffness along the axis, on top of `sideways`.
    double sideways;
    std::uint32_t from;
    std::uint32_t to;
  };

  void addRods(RodNetwork& network, std::span<const NodeLiquid> liquids, double skin, double dt);
  void addTriangles(const RodNetwork& network, std::span<const NodeLiquid> liquids, double dt);
  void addNodes(RodNetwork& network, std::span<const NodeLiquid> liquids, const Vec3& gravity,
                double dt);
  void solve(const RodNetwork& network);
  /// Adds the rods to the probes' responses, and returns the energy of the search.
  [[nodiscard]] double respond();
  /// Takes `stride` times the search, and returns the energy of what is left to solve.
  double advance(double stride);
  void balanceMomentum(const RodNetwork& network);

  std::vector<Unknown> unknowns_;
  std::vector<Probe> probes_;
  std::vector<Link> links_;
};

}  // namespace decant
