#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "base/vector_lanes.h"
#include "geometry/wet_mouth.h"
#include "meshing/render_mesh.h"
#include "meshing/streamline.h"
#include "meshing/unit_circle.h"
#include "solvers/jet/jet.h"
#include "solvers/vessel/vessel.h"

namespace decant {

/// What a jet is drawn among.
struct JetScene {
  std::span<const Vessel> vessels;    ///< All of the world's, in id order.
  std::span<const Obstacle> afloat;   ///< The same of its floating bodies.
  const Motion* source = nullptr;     ///< Of the body or tap that pours it, if there is one.
  const Motion* underPile = nullptr;  ///< Of what its pile rides on, if that moves.
  bool isFromCoat = false;
  Vec3 up = kUnitY;
  double time = 0.0;  ///< When the last step ended, s.
  double step = 0.0;  ///< s.
  Dyes dyes;
};

/// Draws a jet as a tube for each unbroken run of parcels. A run that is still pouring starts as
/// the wet part of its mouth, where the vessel is drawn, so there is never a gap at the lip.
class JetMesher {
 public:
  void fill(const Jet& jet, const JetScene& scene, RenderMesh& out);

 private:
  static constexpr std::size_t kSides = 16;
  using Circle = UnitCircle<kSides>;
  using Ring = std::array<Vec3x4, Circle::kGroups>;

  void findNeighbors(const Jet& jet, std::span<const Vessel> vessels);
  /// `vessel` is null if the run comes from a tap, or from a vessel that has gone.
  void addRun(StreamRun run, const Spout& spout, const Vessel* vessel, const JetScene& scene,
              RenderMesh& out);
  void addPouringRun(StreamRun run, const Spout& spout, const Vessel& source, RenderMesh& out);
  void addPendant(const Strand& strand, const JetScene& scene, RenderMesh& out);
  void layRings(std::span<const StreamSection> sections, const Vec3& origin);
  void blendFromMouth(std::span<const StreamSection> sections, const Pose& pose, const Mouth& mouth,
                      const Vec3& origin);
  void addTube(std::span<const StreamSection> sections, RenderMesh& out) const;

  Circle circle_;
  Streamline streamline_;
  WetMouth wetMouth_;
  std::vector<const Vessel*> neighbors_;
  std::span<const Obstacle> afloat_;
  std::optional<Obstacle> source_;  ///< The wall of its vessel, where that is drawn.
  std::vector<Ring> rings_;
};

}  // namespace decant
