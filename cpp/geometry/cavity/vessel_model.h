#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "geometry/mesh/mesh_collider.h"

namespace decant {

/// Triangles as an artist made them, standing along +y, and how to read them as a vessel.
struct VesselSource {
  enum class Reading : std::uint8_t { kAsModelled, kInterior, kHollowed };

  TriangleMesh mesh;
  TriangleMesh lid;  ///< May be empty.
  Reading reading = Reading::kAsModelled;
  /// Of a wall that has to be made, in metres after any rescaling.
  std::optional<double> wallThickness;
  /// Where a hollowed model is cut open, in its own units.
  std::optional<double> mouthHeight;
  /// What it is to be rescaled to hold, m³.
  std::optional<double> capacity;
};

/// What a mesh vessel is made from once its cavity is known. This is what a snapshot holds.
struct VesselModel {
  /// What is known of each mouth besides its shape, in the order of the lining's rims.
  struct Opening {
    bool hasLid = true;
    double lipWidth = 0.0;  ///< m.

    static void fields(auto& self, auto& visit) { visit(self.hasLid, self.lipWidth); }
  };

  TriangleMesh lining;
  TriangleMesh drawnLining;  ///< With fewer triangles, and just inside.
  std::vector<Opening> openings;
  Barrier wall;
  Barrier lid;  ///< With the caps of the mouths that it shuts.

  static void fields(auto& self, auto& visit) {
    visit(self.lining, self.drawnLining, self.openings, self.wall, self.lid);
  }
};

/// What was learned in reading a source, beyond its shape.
struct VesselFindings {
  double scale = 1.0;  ///< From the source's units to metres.
  bool startsClosed = false;
  bool isPartlyFilled = false;
  /// The cavity is so small beside the model that it is unlikely to be the one that was meant.
  bool isMereDent = false;
};

struct PreparedVessel {
  VesselModel model;
  VesselFindings findings;
};

/// Throws `Error`, naming the option to try, if there is no cavity.
Task<PreparedVessel> prepareVessel(VesselSource source);

/// A model as an obstacle. Throws `Error` if it has no area.
Task<Barrier> prepareBarrier(TriangleMesh mesh);

}  // namespace decant
