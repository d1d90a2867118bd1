#include "geometry/cavity/doubts.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "geometry/cavity/rim.h"
#include "geometry/mesh/bulk.h"

namespace decant {
namespace {

// What a vessel holds, as a share of its bulk. An egg cup that is turned from a block holds a
// seventh, and a heavy shot glass nearly half.
constexpr double kLeastShare = 0.1;
// Under this share, a cavity is in doubt if its shape is suspect too.
constexpr double kSuspectShare = 1.0 / 3.0;
// A cavity with a flat floor fills this share of the prism under its mouth. A bowl fills two
// thirds.
constexpr double kFlatShare = 0.75;

}  // namespace

Task<bool> isMereDent(const TriangleMesh& lining, double capacity, const TriangleMesh& model,
                      const TriangleMesh& foundLid) {
  const std::vector<Rim> rims = rimsOf(lining);
  const double volume = co_await volumeWithin(lining);
  // A funnel is meant to hold nothing.
  const auto isDrain = [](const Rim& rim) { return rim.mouth.normal.y < -0.5; };
  const double held = std::ranges::any_of(rims, isDrain) ? volume : capacity;

  const Mouth& mouth = rims.front().mouth;
  const double floor = lining.box().low.y;
  const bool hasFalseFloor = held > kFlatShare * mouth.area * (mouth.center.y - floor) &&
                             floor - model.box().low.y > std::sqrt(mouth.area / kPi);
  const bool spillsEarly = held < 0.5 * volume;
  const double leastShare = hasFalseFloor || spillsEarly ? kSuspectShare : kLeastShare;
  // What looks like a sleeve's lid may be the bottle in it.
  for (const auto& [share, mesh] : {std::pair{leastShare, &model}, std::pair{1.0, &foundLid}}) {
    // A model is no bulkier than its box, which is far quicker to measure.
    if (mesh->size() == 0 || held >= share * boxVolumeOf(mesh->box())) continue;
    if (held < share * co_await bulkOf(*mesh)) co_return true;
  }
  co_return false;
}

}  // namespace decant
