#pragma once

#include <optional>
#include <span>
#include <vector>

#include "meshing/look.h"
#include "solvers/jet/parcel.h"
#include "solvers/jet/pendant.h"
#include "solvers/jet/pile.h"
#include "solvers/vessel/vessel.h"

namespace decant {

/// An elliptical section of a stream: the points center + a cos θ + b sin θ, in world space.
struct StreamSection {
  Vec3 center{0.0};
  Vec3 a{0.0};
  Vec3 b{0.0};
  double scale = 1.0;  ///< Shrinks it, where an end is rounded off.
  double thickness = 0.0;
  Look look;
  const Parcel* onWall = nullptr;  ///< The parcel that it was laid for, if that runs on a solid.
};

/// A pile, with its foot in world space.
struct PlacedPile {
  const Pile* pile = nullptr;
  Vec3 foot{0.0};
  Vec3 up = kUnitY;
};

/// An unbroken run of parcels, oldest first.
struct StreamRun {
  std::span<const Parcel> parcels;
  double time = 0.0;
  double step = 0.0;
  Dyes dyes;
  /// The vessels whose walls it may come near.
  std::span<const Vessel* const> neighbors;
  bool isRound = false;  ///< It left a round opening, and was never a sheet.
  /// Whether it still hangs from its lip. If so, it starts at `root`.
  bool attached = false;
  Vec3 root{0.0};
  bool hangsFromCoat = false;
  /// How far the lip has moved since the last step. The youngest parcels are drawn with it.
  Vec3 lipShift{0.0};
  /// If it is one of those that run over all round a rim, that rim's mouth in world space.
  std::optional<Mouth> overflowing;
  std::optional<PlacedPile> pile;  ///< Its jet's.
};

/// A point of a stream's centre line.
struct StreamNode {
  const Parcel* parcel = nullptr;
  Vec3 position{0.0};
  double radius = 0.0;      ///< Of a round thread with its section.
  double flattening = 1.0;  ///< Its half width over that radius.
};

/// Lays sections along a run of parcels, from its lip or tail to its head.
class Streamline {
 public:
  /// Valid until the next call.
  std::span<const StreamSection> trace(const StreamRun& run);
  /// The same for the drop that hangs from `tip`.
  std::span<const StreamSection> hang(const Pendant& pendant, const Vec3& tip, const Vec3& up,
                                      Dyes dyes);
  /// The same for the heap of a pile.
  std::span<const StreamSection> heap(const PlacedPile& placed, Dyes dyes);

 private:
  /// Ends the thread in coils on a pile, or else returns false.
  [[nodiscard]] bool addCoils(const PlacedPile& placed);
  void placeNodes(const StreamRun& run);
  void smoothNodes();
  void addBeads(const StreamRun& run);
  void blendLooks();
  void addFoot(const Vec3& tangent, const Parcel& head);

  std::vector<StreamNode> nodes_;
  std::vector<StreamNode> coarseNodes_;
  std::vector<StreamSection> sections_;
};

}  // namespace decant
