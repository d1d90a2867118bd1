#include "solvers/jet/jet.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <span>

namespace decant {

void Jet::step(const Surroundings& surroundings, double dt, std::vector<Arrival>& arrivals) {
  const std::size_t first = arrivals.size();
  pile_.slump(glm::length(surroundings.gravity), dt);
  // NOLINTNEXTLINE(modernize-loop-convert): a branch may be added on the way.
  for (std::size_t i = 0; i < strands_.size(); ++i) {
    offcuts_.byRims.clear();
    offcuts_.inSheets.clear();
    strands_[i].step(source_, surroundings, dt, arrivals, offcuts_, stretching_);
    for (const auto& [branch, parcel] : offcuts_.byRims) {
      strandFor(strands_[i].spout, branch).append(parcel);
    }
    for (const Offcut& offcut : offcuts_.inSheets) sheets_.emplace_back(strands_[i].spout, offcut);
  }
  for (const auto& [spout, offcut] : sheets_) strandFor(spout, offcut.branch).append(offcut.parcel);
  sheets_.clear();
  for (Arrival& arrival : std::span{arrivals}.subspan(first)) {
    arrival.source = source_;
    const Fate::Kind kind = arrival.fate.kind;
    const bool hasLanded = kind == Fate::Kind::kInLiquid || kind == Fate::Kind::kInPuddle;
    (hasLanded ? landed_ : brokenUp_) += arrival.liquid.volume;
  }
}

void Jet::emit(const Outlet& outlet, double gravity, double dt) {
  strandFor(outlet.spout, std::nullopt).emit(outlet, source_, gravity, dt);
  emitted_ += outlet.liquid.volume;
}

void Jet::detach() {
  for (Strand& strand : strands_) strand.flowing = false;
}

bool Jet::isStreaming() const { return !std::ranges::all_of(strands_, &Strand::isIdle); }

Box<Vec3> Jet::reach(const Vec3& gravity, double dt) const {
  Box<Vec3> box;
  double fastestSquared = 0.0;
  for (const Strand& strand : strands_) {
    if (!strand.pendant.layers.empty()) box.include(strand.pendant.position);
    for (const Parcel& parcel : strand.parcels) {
      box.include(parcel.position);
      fastestSquared = std::max(fastestSquared, glm::dot(parcel.velocity, parcel.velocity));
    }
  }
  const double travel = (std::sqrt(fastestSquared) + glm::length(gravity) * dt) * dt + kClingReach;
  return {.low = box.low - travel, .high = box.high + travel};
}

Amount Jet::inFlight() const {
  Amount sum;
  for (const Strand& strand : strands_) {
    for (const Parcel& parcel : strand.parcels) {
      if (!parcel.landed) sum += parcel.liquid;
    }
    for (const Portion& layer : strand.pendant.layers) sum += layer;
  }
  return sum;
}

Strand& Jet::strandFor(Spout spout, std::optional<std::uint32_t> branch) {
  const auto found = std::ranges::find_if(strands_, [&](const Strand& strand) {
    return strand.spout.mouth == spout.mouth && strand.spout.sector == spout.sector &&
           strand.isBranch == branch.has_value() && strand.branch == branch.value_or(0);
  });
  if (found != strands_.end()) return *found;
  return strands_.emplace_back(
      Strand{.spout = spout, .isBranch = branch.has_value(), .branch = branch.value_or(0)});
}

}  // namespace decant
