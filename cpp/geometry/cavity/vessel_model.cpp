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

Task<> mendOrRefuse(TriangleMesh& mesh) {
  mesh = co_await mended(std::move(mesh));
  if (mesh.size() == 0) refuse("The model has no triangle with any area; pass one that has.");
}

/// What a lining holds with its mouths capped. It is 0 if it has none, or is inside out.
Task<double> openVolumeOf(const TriangleMesh& lining) {
  if (rimsOf(lining).empty()) co_return 0.0;
  co_return double{std::max(co_await volumeWithin(lining), 0.0)};
}

Task<Barrier> barrierOf(const TriangleMesh& mesh) {
  const Skin skin = co_await Skin::of(mesh);
  co_return co_await skin.barrier();
}

class Preparer {
 public:
  explicit Preparer(VesselSource source) : source_(std::move(source)) {}

  Task<PreparedVessel> prepare() && {
    co_await mendOrRefuse(source_.mesh);
    co_await read();
    if (rimsOf(model_.lining).size() > kMostMouths) {
      refuse("The model's cavity has more than " + std::to_string(kMostMouths) +
             " openings; close its holes, or pass hollow: true to hollow out its outline.");
    }
    model_.drawnLining = co_await simplified(model_.lining, kMostDrawnTriangles);
    model_.drawnLining.offset(-kDrawnInset * model_.lining.extent());
    source_.lid.scale(findings_.scale);
    findings_.startsClosed = findings_.startsClosed || source_.lid.size() > 0;
    co_await fitOpenings(model_, co_await mended(std::move(source_.lid)));
    co_return {.model = std::move(model_), .findings = findings_};
  }

 private:
  Task<> read() {
    switch (source_.reading) {
      case VesselSource::Reading::kInterior:
        return readAsInterior();
      case VesselSource::Reading::kHollowed:
        return readAsHollowed();
      case VesselSource::Reading::kAsModelled:
        break;
    }
    return readAsModelled();
  }

  /// Takes a lining in the source's units, and simplifies it.
  Task<> adopt(TriangleMesh lining, std::size_t mostTriangles) {
    model_.lining = co_await simplified(std::move(lining), mostTriangles);
    volume_ = co_await openVolumeOf(model_.lining);
    if (volume_ == 0.0) {
      refuse(
          "The model's cavity is too thin to be simplified; pass a mesh of the inside with "
          "interior: true, or give hollow a smaller wallThickness.");
    }
  }

  /// Settles the scale by the lining, and gives it that scale. What it holds may be `known`.
  void rescale(std::optional<double> known = {}) {
    findings_.scale = 1.0;
    if (!source_.capacity) return;
    const double held = known ? *known : uprightCapacity(model_.lining);
    if (held <= 1e-6 * volume_) {
      refuse(
          "The model holds nothing when upright, so no scale gives it a capacity; leave out "
          "capacity, and scale it or set unitsPerMeter instead.");
    }
    findings_.scale = std::cbrt(*source_.capacity / held);
    model_.lining.scale(findings_.scale);
  }

  /// Moves the marked triangles from the mesh to the lid.
  Task<> takeOffLid(std::span<const std::uint8_t> isInLid) {
    TriangleMesh lid = source_.mesh;
    for (std::size_t t = 0; t < isInLid.size(); ++t) {
      (isInLid[t] != 0 ? source_.mesh : lid).discard(t);
    }
    co_await source_.mesh.compactInSteps();
    co_await lid.compactInSteps();
    source_.lid.append(lid);
    foundLid_.append(lid);
  }

  /// Takes a cavity of the model's own, with the wall round it.
  Task<> adoptWithin(Barrier wall, TriangleMesh lining) {
    const bool isDense = lining.size() > kMostSolvedTriangles;
    co_await adopt(std::move(lining), kMostSolvedTriangles);
    const double held = uprightCapacity(model_.lining);
    findings_.isMereDent = co_await isMereDent(model_.lining, held, source_.mesh, foundLid_);
    rescale(held);
    model_.wall = std::move(wall);
    model_.wall.mesh.scale(findings_.scale);
    // The simplified lining joins the wall. Otherwise liquid could come to rest on the model's
    // own wall, just outside the cavity that is solved in.
    if (isDense) model_.wall.mesh.append(model_.lining);
  }

  Task<> readAsModelled() {
    // A lid may have several parts, such as a cap, a liner and a seal. One is taken off at each
    // look.
    constexpr int kMostLidParts = 4;
    for (int look = 0; look <= kMostLidParts; ++look) {
      const Skin skin = co_await Skin::of(source_.mesh);
      FoundCavity found = co_await findCavity(skin);
      if (!found.isInLid.empty()) {
        co_await takeOffLid(found.isInLid);
        continue;
      }
      co_await trimSlivers(found.lining);
      const double volume = co_await openVolumeOf(found.lining);
      // A spout shows that a sealed pot is meant to be hollow. The cavity found may be that spout.
      const SealedPot pot = co_await findSealedPot(skin, volume / kLargestSpoutShare);
      std::optional<SpoutedPot> spouted = co_await joinSpouts(source_.mesh, pot.lining);
      if (spouted && !pot.isInLid.empty() && foundLid_.size() == 0) {
        co_await takeOffLid(pot.isInLid);
        continue;
      }
      if (!spouted && volume == 0.0) break;
      if (!spouted) spouted = co_await joinSpouts(source_.mesh, found.lining);
      if (spouted) {
        co_await adoptWithin(co_await barrierOf(spouted->wall), std::move(spouted->lining));
      } else {
        co_await adoptWithin(co_await skin.barrier(), std::move(found.lining));
        findings_.isPartlyFilled = found.isPartlyFilled;
      }
      co_return;
    }
    refuse(
        "The model has no cavity that opens towards +y. If it is only an outer skin, pass "
        "hollow: true. If a part shuts or fills it, name that in lid or ignore. If it is a mesh "
        "of the inside, pass interior: true. If it lies on its side, stand it upright first.");
  }

  Task<> readAsInterior() {
    TriangleMesh lining = co_await liningOfSheet(source_.mesh);
    if (lining.size() > 0 && rimsOf(lining).empty()) {
      findings_.startsClosed = !co_await openFlatTops(lining);
      if (findings_.startsClosed) openSummit(lining);
    }
    if (co_await openVolumeOf(lining) == 0.0) {
      refuse("The mesh encloses no volume; with interior, pass the whole inside of the vessel.");
    }
    co_await adopt(std::move(lining), kMostSolvedTriangles);
    rescale();
    const double thinnest = kDrawnInset * model_.lining.extent();
    model_.wall = Barrier::solid(
        thickened(model_.lining, std::max(source_.wallThickness.value_or(0.0), thinnest)));
  }

  Task<> carve(const MeshCollider& model, double thickness) {
    TriangleMesh lining =
        co_await liningOfSheet(co_await carveHollow(model, thickness, source_.mouthHeight));
    if (co_await openVolumeOf(lining) == 0.0) {
      refuse(
          "Hollowing the model leaves no cavity; give hollow a smaller wallThickness, or a "
          "mouthHeight where the model is wider.");
    }
    // A carved cavity is only as accurate as its lattice, so the solver needs no more triangles
    // than are drawn.
    co_await adopt(std::move(lining), kMostDrawnTriangles);
    rescale();
  }

  Task<> readAsHollowed() {
    const MeshCollider model = co_await MeshCollider::of({.mesh = source_.mesh});
    const auto [low, high] = source_.mesh.box();
    double thickness = kUsualWallShare * std::min(high.x - low.x, high.z - low.z);
    // A thickness in metres needs the scale, and the scale depends a little on the thickness. So a
    // first carving with the usual thickness finds the scale.
    if (!source_.wallThickness || source_.capacity) co_await carve(model, thickness);
    if (source_.wallThickness) {
      thickness = *source_.wallThickness / findings_.scale;
      co_await carve(model, thickness);
    }
    source_.mesh.scale(findings_.scale);
    model_.wall = Barrier::solid(thickened(model_.lining, thickness * findings_.scale));
    model_.wall.mesh.append(co_await clearOfCavity(std::move(source_.mesh), model_.lining));
  }

  VesselSource source_;
  TriangleMesh foundLid_;  ///< The parts of its lid that the source did not name.
  VesselModel model_;
  double volume_ = 0.0;  ///< Of the lining, in the source's units.
  VesselFindings findings_;
};

}  // namespace

Task<PreparedVessel> prepareVessel(VesselSource source) {
  co_return co_await Preparer(std::move(source)).prepare();
}

Task<Barrier> prepareBarrier(TriangleMesh mesh) {
  co_await mendOrRefuse(mesh);
  co_return co_await barrierOf(mesh);
}

}  // namespace decant
