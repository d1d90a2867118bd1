#include "solvers/vessel/mode_keeper.h"

#include <algorithm>

namespace decant {
namespace {

constexpr int kMostFirstSolvesInAStep = 2;
// Modes that fit this well are as good as the solver can tell.
constexpr double kGoodFit = 2e-3;
// A solve is due when the modes' misfit times their age reaches this. That is every 4° or so while
// a glass is tipped to pour, and within a second for an error of one percent.
constexpr double kDue = 0.01;  // s
constexpr double kPoorFit = 0.05;
// Only this many frequencies are reported, since the higher modes are not resolved well enough.
constexpr std::size_t kQuotedModes = 11;

/// Calls `use(shape, surface, pool)` for each surface that can have waves.
void forSurfaces(std::span<Vessel* const> vessels, const auto& use) {
  for (Vessel* vessel : vessels) {
    if (vessel->isBrimming()) continue;
    const Quat rotation = vessel->state().motion.stepEnd().rotation;
    Waves& waves = vessel->waves();
    std::size_t index = 0;
    // NOLINTNEXTLINE(misc-const-correctness): `use` may change it.
    for (Slosh& surface : waves.surfacesOf(vessel->layers())) {
      use(vessel->shape(), surface, waves.poolUnder(index++, vessel->layers(), rotation));
    }
  }
}

}  // namespace

void ModeKeeper::refresh(std::span<Vessel* const> awake) {
  for (int solves = 0; solves < kMostFirstSolvesInAStep; ++solves) {
    Need neediest;
    double mostNeed = kDue;
    double sinceSolve = kInfinity;
    forSurfaces(awake, [&](const Shape& shape, const Slosh& surface, const Pool& pool) {
      double need = kInfinity;
      if (surface.modes()) {
        const double misfit = surface.misfitTo(pool);
        need = misfit > kGoodFit ? std::min(misfit, 1.0) * surface.age() : 0.0;
        sinceSolve = std::min(sinceSolve, surface.age());
      }
      if (need <= mostNeed) return;
      mostNeed = need;
      neediest = {.shape = &shape, .pool = pool};
    });
    const bool isFirst = mostNeed == kInfinity;
    if (neediest.shape == nullptr || (!isFirst && sinceSolve < kPause)) return;
    serve(neediest, awake);
    if (!isFirst) return;
  }
}

void ModeKeeper::serveNow(Vessel& vessel) {
  if (vessel.layers().empty()) return;
  Slosh& surface = vessel.waves().surfacesOf(vessel.layers()).front();
  const Pool pool = vessel.waves().poolUnder(0, vessel.layers(), vessel.pose().rotation);
  if (surface.modes() && surface.misfitTo(pool) < kPoorFit) return;
  surface.adopt(pool, solve({.shape = &vessel.shape(), .pool = pool}));
}

void ModeKeeper::serve(const Need& need, std::span<Vessel* const> vessels) {
  const std::shared_ptr<const ModeSet> modes = solve(need);
  Slosh served;
  served.adopt(need.pool, modes);
  forSurfaces(vessels, [&](const Shape& shape, Slosh& surface, const Pool& pool) {
    if (&shape == need.shape && served.misfitTo(pool) <= kGoodFit) surface.adopt(need.pool, modes);
  });
}

void ModeKeeper::restore(std::span<Vessel> vessels) {
  for (Vessel& vessel : vessels) {
    for (Slosh& surface : vessel.waves().surfaces()) {
      if (surface.pool().volume <= 0.0) continue;
      surface.reattach(solve({.shape = &vessel.shape(), .pool = surface.pool()}));
    }
  }
}

void ModeKeeper::trim() {
  for (const Solution& solution : solutions_) solution.modes->samples.shrink_to_fit();
}

std::vector<double> ModeKeeper::frequenciesOf(const Vessel& vessel) {
  std::vector<double> frequencies;
  if (vessel.layers().empty()) return frequencies;
  const Pool pool{.up = vessel.pose().directionToLocal(vessel.state().feltUp),
                  .volume = vessel.layers().bulk()};
  std::shared_ptr<const ModeSet> modes = vessel.state().waves.modesFor(pool);
  if (!modes) modes = solve({.shape = &vessel.shape(), .pool = pool});
  const Stratification stratification =
      Waves::freeStratification(vessel.layers(), vessel.state().feltGravity);
  for (const Mode& mode : std::span(modes->modes).first(std::min(modes->count, kQuotedModes))) {
    const double frequency = stratification.frequencyOf(mode) / (2.0 * kPi);
    frequencies.insert(std::ranges::upper_bound(frequencies, frequency), frequency);
  }
  return frequencies;
}

std::shared_ptr<const ModeSet> ModeKeeper::solve(const Need& need) {
  for (const Solution& known : solutions_) {
    if (known.isHeld() && known.need == need) return known.modes;
  }
  if (!solver_) solver_ = std::make_unique<ModeSolver>();
  const auto spare = std::ranges::find(solutions_, false, &Solution::isHeld);
  Solution& solution = spare != solutions_.end() ? *spare : solutions_.emplace_back();
  solution.need = need;
  const Shape& shape = *need.shape;
  solver_->solve(shape.mesh(), shape.surfaceFor(need.pool.volume, need.pool.up, 0.0),
                 *solution.modes);
  return solution.modes;
}

}  // namespace decant
