#pragma once

#include <cstdint>

#include "base/id.h"
#include "coupling/portion.h"

namespace decant {

/// Where and how a strand of liquid leaves its vessel, in the vessel's frame.
struct Spout {
  /// Liquid that runs over all round a rim leaves in this many strands.
  static constexpr std::uint32_t kSectors = 12;
  /// The sector of the foam that slides over a rim by itself.
  static constexpr std::uint32_t kFoam = ~std::uint32_t{0};

  std::uint32_t mouth = 0;
  /// 0 for a pour that leaves as one stream; 1 to `kSectors` round the rim; more for a hole or a
  /// pipe.
  std::uint32_t sector = 0;
  Vec3 root{0.0};     ///< The middle of where it crosses the mouth.
  Vec3 lip{0.0};      ///< Where it comes free, past the wall's thickness.
  double bore = 0.0;  ///< The diameter of a round opening, m; 0 for an edge.

  /// That of the hole or pipe with this id.
  [[nodiscard]] static Spout round(Id id, const Vec3& lip, double bore) {
    return {.sector = kSectors + id, .root = lip, .lip = lip, .bore = bore};
  }

  static void fields(auto& self, auto& visit) {
    visit(self.mouth, self.sector, self.root, self.lip, self.bore);
  }
};

/// One step's flow through one spout. Vectors are in world space.
struct Outlet {
  Portion liquid;
  Spout spout;
  Vec3 position{0.0};
  Vec3 velocity{0.0};
  Vec3 across{0.0};        ///< Along the lip, the way in which the stream is widest.
  double halfWidth = 0.0;  ///< m.
  double section = 0.0;    ///< m².
  bool clings = false;     ///< It follows the outside of its vessel instead of falling free.
  Id ledge = kNoId;        ///< The collider that it runs off, if it leaves no vessel.
  double gas = 0.0;        ///< That it carries as foam, for each volume of liquid.
};

}  // namespace decant
