#include "geometry/cavity/vessel_model.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/error.h"
#include "geometry/cavity/carving.h"
#include "geometry/cavity/cavity_finder.h"
#include "geometry/cavity/doubts.h"
#include "geometry/cavity/interior.h"
#include "geometry/cavity/openings.h"
#include "geometry/cavity/rim.h"
#include "geometry/cavity/spouts.h"
#include "geometry/mesh/mending.h"
#include "geometry/mesh/simplifier.h"

namespace decant {
namespace {

// Limits on the triangles of the cavity that is solved in and the one that is drawn. Simplifying a
// smooth cavity to them loses 0.05 % and 0.3 % of its volume.
constexpr std::size_t kMostSolvedTriangles = 12'000;
constexpr std::size_t kMostDrawnTriangles = 3'000;
// What is drawn stays this share of its size inside the wall, or it would show through a sheet.
constexpr double kDrawnInset = 5e-5;
// Of a hollowed model's width: 2.2 mm for a wine bottle.
constexpr double kUsualWallShare = 0.03;
constexpr std::size_t kMostMouths = 64;

[[noreturn]] void refuse(const std::string& message) {
  throw Error(ErrorCode::kInvalidShape, message);
}

TriangleMesh mendedOrRefused(TriangleMesh mesh) {
  mesh = mended(std::move(mesh));
  if (mesh.size() == 0) refuse("The model has no triangle with any area; pass one that has.");
  return mesh;
}

bool isOpenCavity(const TriangleMesh& lining) {
  return !rimsOf(lining).empty() && volumeWithin(lining) > 0.0;
}

class Preparer {
 public:
  explicit Preparer(VesselSource source) : source_(std::move(source)) {
    source_.mesh = mendedOrRefused(std::move(source_.mesh));
  }

  PreparedVessel prepare() && {
    switch (source_.reading) {
      case VesselSource::Reading::kAsModelled:
        readAsModelled();
        break;
      case VesselSource::Reading::kInterior:
        readAsInterior();
        break;
      case VesselSource::Reading::kHollowed:
        readAsHollowed();
        break;
    }
    if (rimsOf(model_.lining).size() > kMostMouths) {
      refuse("The model's cavity has more than " + std::to_string(kMostMouths) +
             " openings; close its holes, or pass hollow: true to hollow out its outline.");
    }
    model_.drawnLining = simplified(model_.lining, kMostDrawnTriangles);
    model_.drawnLining.offset(-kDrawnInset * model_.lining.extent());
    source_.lid.scale(findings_.scale);
    findings_.startsClosed = findings_.startsClosed || source_.lid.size() > 0;
    fitOpenings(model_, mended(std::move(source_.lid)));
    return {.model = std::move(model_), .findings = findings_};
  }

 private:
  /// Takes a lining in the source's units, and settles the scale by it.
  void adopt(TriangleMesh lining) {
    model_.lining = simplified(std::move(lining), kMostSolvedTriangles);
    if (!isOpenCavity(model_.lining)) {
      refuse(
          "The model's cavity is too thin to be simplified; pass a mesh of the inside with "
          "interior: true, or give hollow a smaller wallThickness.");
    }
    findings_.scale = 1.0;
    if (!source_.capacity) return;
    const double held = uprightCapacity(model_.lining);
    if (held <= 1e-6 * volumeWithin(model_.lining)) {
      refuse(
          "The model holds nothing when upright, so no scale gives it a capacity; leave out "
          "capacity, and scale it or set unitsPerMeter instead.");
    }
    findings_.scale = std::cbrt(*source_.capacity / held);
    model_.lining.scale(findings_.scale);
  }

  /// Moves the marked triangles from the mesh to the lid.
  void takeOffLid(std::span<const std::uint8_t> isInLid) {
    TriangleMesh lid = source_.mesh;
    for (std::size_t t = 0; t < isInLid.size(); ++t) {
      (isInLid[t] != 0 ? source_.mesh : lid).discard(t);
    }
    source_.mesh.compact();
    lid.compact();
    source_.lid.append(lid);
    foundLid_.append(lid);
  }

  /// Takes a cavity of the model's own, with the wall round it.
  void adoptWithin(const Skin& wall, TriangleMesh lining) {
    const bool isDense = lining.size() > kMostSolvedTriangles;
    lining = simplified(std::move(lining), kMostSolvedTriangles);
    findings_.isMereDent = isOpenCavity(lining) && isMereDent(lining, source_.mesh, foundLid_);
    adopt(std::move(lining));
    model_.wall = wall.barrier();
    model_.wall.mesh.scale(findings_.scale);
    // The simplified lining joins the wall. Otherwise liquid could come to rest on the model's
    // own wall, just outside the cavity that is solved in.
    if (isDense) model_.wall.mesh.append(model_.lining);
  }

  void readAsModelled() {
    // A lid may have several parts, such as a cap, a liner and a seal. One is taken off at each
    // look.
    constexpr int kMostLidParts = 4;
    for (int look = 0; look <= kMostLidParts; ++look) {
      const Skin skin(source_.mesh);
      FoundCavity found = findCavity(skin);
      if (!found.isInLid.empty()) {
        takeOffLid(found.isInLid);
        continue;
      }
      trimSlivers(found.lining);
      const bool isFound = isOpenCavity(found.lining);
      // A spout shows that a sealed pot is meant to be hollow. The cavity found may be that spout.
      const SealedPot pot =
          findSealedPot(skin, isFound ? volumeWithin(found.lining) / kLargestSpoutShare : 0.0);
      std::optional<SpoutedPot> spouted = joinSpouts(source_.mesh, pot.lining);
      if (spouted && !pot.isInLid.empty() && foundLid_.size() == 0) {
        takeOffLid(pot.isInLid);
        continue;
      }
      if (!spouted && !isFound) break;
      if (!spouted) spouted = joinSpouts(source_.mesh, found.lining);
      if (spouted) {
        adoptWithin(Skin(spouted->wall), std::move(spouted->lining));
      } else {
        adoptWithin(skin, std::move(found.lining));
        findings_.isPartlyFilled = found.isPartlyFilled;
      }
      return;
    }
    refuse(
        "The model has no cavity that opens towards +y. If it is only an outer skin, pass "
        "hollow: true. If a part shuts or fills it, name that in lid or ignore. If it is a mesh "
        "of the inside, pass interior: true. If it lies on its side, stand it upright first.");
  }

  void readAsInterior() {
    TriangleMesh lining = liningOfSheet(source_.mesh);
    if (lining.size() > 0 && rimsOf(lining).empty() && !openFlatTops(lining)) {
      openSummit(lining);
      findings_.startsClosed = true;
    }
    if (!isOpenCavity(lining)) {
      refuse("The mesh encloses no volume; with interior, pass the whole inside of the vessel.");
    }
    adopt(std::move(lining));
    const double thinnest = kDrawnInset * model_.lining.extent();
    model_.wall = Barrier::solid(
        thickened(model_.lining, std::max(source_.wallThickness.value_or(0.0), thinnest)));
  }

  void readAsHollowed() {
    const MeshCollider model({.mesh = source_.mesh});
    const Vec3 size = source_.mesh.box().high - source_.mesh.box().low;
    double thickness = kUsualWallShare * std::min(size.x, size.z);
    const auto carve = [&] {
      TriangleMesh lining = liningOfSheet(carveHollow(model, thickness, source_.mouthHeight));
      if (!isOpenCavity(lining)) {
        refuse(
            "Hollowing the model leaves no cavity; give hollow a smaller wallThickness, or a "
            "mouthHeight where the model is wider.");
      }
      // A carved cavity is only as accurate as its lattice, so the solver needs no more triangles
      // than are drawn.
      adopt(simplified(std::move(lining), kMostDrawnTriangles));
    };
    // A thickness in metres needs the scale, and the scale depends a little on the thickness. So a
    // first carving with the usual thickness finds the scale.
    if (!source_.wallThickness || source_.capacity) carve();
    if (source_.wallThickness) {
      thickness = *source_.wallThickness / findings_.scale;
      carve();
    }
    source_.mesh.scale(findings_.scale);
    model_.wall = Barrier::solid(thickened(model_.lining, thickness * findings_.scale));
    model_.wall.mesh.append(clearOfCavity(std::move(source_.mesh), model_.lining));
  }

  VesselSource source_;
  TriangleMesh foundLid_;  ///< The parts of its lid that the source did not name.
  VesselModel model_;
  VesselFindings findings_;
};

}  // namespace

PreparedVessel prepareVessel(VesselSource source) { return Preparer(std::move(source)).prepare(); }

Barrier prepareBarrier(TriangleMesh mesh) {
  mesh = mendedOrRefused(std::move(mesh));
  return Skin(mesh).barrier();
}

}  // namespace decant
