#include "solvers/vessel/drink/strata.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "geometry/primitives.h"
#include "laws/heat.h"

namespace decant {
namespace {

// A turbulent plume draws liquid in at this share of its speed (Morton, Taylor and Turner 1956).
constexpr double kEntrainment = 0.1;
// A light one is sheathed in its own liquid, on its way back up, and draws in less. An estimate.
constexpr double kFountainShare = 0.3;
constexpr double kStridesInPlume = 24.0;
// A plume is rich in its core and weak at its edge, and each part settles at its own level. From
// the core outwards, these are the shares that a shell has of what is left of the poured and the
// drawn liquid. They are estimates.
constexpr std::array<Vec2, 4> kPlumeShells{{{0.55, 0.18}, {0.68, 0.3}, {0.82, 0.48}, {1.0, 1.0}}};
// Neighbours that differ by less than this have nothing to keep them apart. kg/m³.
constexpr double kSameDensity = 0.02;
// Under about this Reynolds number an eddy only bends a boundary, and does not fold it.
constexpr double kFoldingReynolds = 5.0;

/// Warmth changes a liquid's volume too little to matter, but enough to make it rise. kg/m³.
double buoyantDensity(const Portion& liquid) {
  return liquid.medium.density * relativeDensityAt(liquid.temperature());
}

/// Of two volumes, as of two masses that collide.
double reducedVolume(const Portion& a, const Portion& b) {
  return a.volume * b.volume / (a.volume + b.volume);
}

/// Like `Portion::mixIn`, for a sum that may be of nothing yet.
void join(Portion& sum, const Portion& part) {
  if (sum.volume > 0.0) {
    sum.mixIn(part);
  } else {
    sum = part;
  }
}

double volumeOf(std::span<const Portion> strata) {
  double sum = 0.0;
  for (const Portion& stratum : strata) sum += stratum.volume;
  return sum;
}

/// Eddies between two strata whose middles are `apart` metres from one another.
struct Shear {
  double richardson = 0.0;
  double diffusivity = 0.0;  ///< m²/s.

  Shear(const Portion& lower, const Portion& upper, double apart, const Eddies& eddies,
        double gravity) {
    const auto [speed, size] = eddies;
    const double contrast = std::max(1.0 - buoyantDensity(upper) / buoyantDensity(lower), 0.0);
    richardson = gravity * contrast / apart * square(size / speed);
    const double reynolds =
        speed * size /
        std::sqrt(lower.medium.kinematicViscosity() * upper.medium.kinematicViscosity());
    // Buoyancy damps them as the Richardson number nears a quarter (Munk and Anderson 1948).
    const double damping = 1.0 + 3.33 * richardson;
    diffusivity =
        speed * size * reynolds / (reynolds + kFoldingReynolds) / (damping * std::sqrt(damping));
  }
};

/// Under a Richardson number of a quarter, eddies turn a whole phase over.
void overturn(std::span<Portion> strata, const Eddies& eddies, const Reservoir& reservoir,
              double dt) {
  if (strata.size() < 2) return;
  const double depth = volumeOf(strata) / reservoir.area;
  const Shear shear(strata.front(), strata.back(), depth, eddies, reservoir.gravity);
  if (shear.richardson >= 0.25) return;
  const double rate = (1.0 - 4.0 * shear.richardson) * shear.diffusivity * square(kPi / depth);
  // No stratum is ever emptied, since each is to take its share back.
  const double share = std::min(-std::expm1(-rate * dt), 0.9);
  const double left = (1.0 - share) * volumeOf(strata);
  Portion pooled = strata.front().split(share * strata.front().volume);
  for (Portion& stratum : strata.subspan(1)) pooled.mixIn(stratum.split(share * stratum.volume));
  const double forEach = pooled.volume / left;
  for (Portion& stratum : strata) {
    stratum.mixIn(pooled.split(&stratum == &strata.back() ? kInfinity : forEach * stratum.volume));
  }
}

}  // namespace

std::span<Portion> Strata::of(std::uint32_t phase) {
  const auto isIn = [phase](const Portion& stratum) { return stratum.medium.phase == phase; };
  const auto first = std::ranges::find_if(strata_, isIn);
  return {first, std::find_if_not(first, strata_.end(), isIn)};
}

void Strata::plunge(Portion portion, const Plume& plume, const Reservoir& reservoir) {
  const std::span<Portion> strata = of(portion.medium.phase);
  const double longest = volumeOf(strata) / (reservoir.area * kStridesInPlume);
  const double duration = portion.volume / plume.flow;
  double flow = plume.flow;
  double density = buoyantDensity(portion);
  // Of its flux of momentum. Its weight adds to that, or uses it up and turns it back (Turner
  // 1966).
  double squaredMomentum = square(flow * plume.speed);
  Portion drawnIn;
  for (std::size_t i = strata.size(); i-- > 0 && squaredMomentum > 0.0;) {
    const double ambient = buoyantDensity(strata[i]);
    const double depth = strata[i].volume / reservoir.area;
    const auto strides = static_cast<int>(std::ceil(depth / longest));
    const double stride = depth / strides;
    const double before = flow;
    for (int k = 0; k < strides && squaredMomentum > 0.0; ++k) {
      const double share =
          kEntrainment * plume.turbulence * (density < ambient ? kFountainShare : 1.0);
      const double drawn = 2.0 * share * std::sqrt(kPi * std::sqrt(squaredMomentum)) * stride;
      squaredMomentum +=
          2.0 * reservoir.gravity * (density / ambient - 1.0) * square(flow) * stride;
      flow += drawn;
      density += (ambient - density) * drawn / flow;
    }
    const double entrained = std::min((flow - before) * duration, 0.5 * strata[i].volume);
    if (entrained > 0.0) join(drawnIn, strata[i].split(entrained));
  }
  for (const Vec2& shares : kPlumeShells) {
    Portion shell = portion.split(shares.x * portion.volume);
    if (drawnIn.volume > 0.0) join(shell, drawnIn.split(shares.y * drawnIn.volume));
    add(shell);
  }
}

Portion Strata::take(std::uint32_t phase, const Band& band, double volume) {
  const std::span<Portion> strata = of(phase);
  const double whole = volumeOf(strata);
  const bool takesAll = whole - volume <= kCrumbShare * volume;
  const double size = std::min(std::max(band.size, volume), whole);
  const double bottom = std::clamp(band.bottom, size, whole);
  Portion taken;
  taken.medium = strata.back().medium;
  double over = 0.0;
  for (std::size_t i = strata.size(); i-- > 0;) {
    const double top = std::exchange(over, over + strata[i].volume);
    const double inBand = std::min(over, bottom) - std::max(top, bottom - size);
    double wanted = takesAll ? kInfinity : inBand * (volume / size);
    if (!(wanted > 0.0)) continue;
    if (strata[i].volume - wanted <= 1e-14 * whole) wanted = kInfinity;
    join(taken, strata[i].split(wanted));
  }
  return taken;
}

void Strata::stir(const Eddies& eddies, const Reservoir& reservoir, double dt) {
  for (std::size_t i = 0; i < strata_.size();) {
    const std::span<Portion> phase = of(strata_[i].medium.phase);
    overturn(phase, eddies, reservoir, dt);
    i += phase.size();
  }

  const double slice = volumeOf(strata_) / kMostInPhase;
  for (std::size_t i = 0; i + 1 < strata_.size(); ++i) {
    if (strata_[i].medium.phase != strata_[i + 1].medium.phase) continue;
    // Only what lies next to a boundary is traded across it, so a deep stratum sheds a slice.
    const auto at = [this](std::size_t index) {
      return strata_.begin() + static_cast<std::ptrdiff_t>(index);
    };
    const std::size_t lower = i + (strata_[i].volume > 2.0 * slice ? 1 : 0);
    if (lower > i) strata_.insert(at(lower), strata_[i].split(slice));
    const bool shedsUpper = strata_[lower + 1].volume > 2.0 * slice;
    if (shedsUpper) strata_.insert(at(lower + 1), strata_[lower + 1].split(slice));

    Portion& below = strata_[lower];
    Portion& above = strata_[lower + 1];
    const double even = reducedVolume(below, above);
    const double apart = 0.5 * (below.volume + above.volume) / reservoir.area;
    const double flow =
        Shear(below, above, apart, eddies, reservoir.gravity).diffusivity * reservoir.area / apart;
    const double traded = -even * std::expm1(-flow * dt / even);
    const Portion rising = below.split(traded);
    below.mixIn(above.split(traded));
    above.mixIn(rising);
    i = lower + (shedsUpper ? 1 : 0);
  }
}

void Strata::settleInto(Layers& layers) {
  std::erase_if(strata_, [](const Portion& stratum) { return stratum.volume <= 0.0; });
  layers.clear();
  for (const Portion& stratum : strata_) layers.add(stratum);

  const auto place = [&layers](const Portion& stratum) {
    const auto phaseOf = [](const Portion& layer) { return layer.medium.phase; };
    return std::pair{std::ranges::find(layers, stratum.medium.phase, phaseOf),
                     -buoyantDensity(stratum)};
  };
  // They are nearly in order already.
  for (auto next = strata_.begin(); next != strata_.end(); ++next) {
    std::rotate(std::ranges::upper_bound(strata_.begin(), next, place(*next), {}, place), next,
                next + 1);
  }
  for (const Portion& layer : layers) mergeAlike(layer.medium.phase);
}

void Strata::mergeAlike(std::uint32_t phase) {
  for (std::span<Portion> strata = of(phase); strata.size() > 1; strata = of(phase)) {
    // Merging these two loses the least of the variance of density (Ward 1963).
    std::size_t likest = 0;
    double least = kInfinity;
    for (std::size_t i = 0; i + 1 < strata.size(); ++i) {
      const double gap = buoyantDensity(strata[i]) - buoyantDensity(strata[i + 1]);
      const double loss =
          gap < kSameDensity ? 0.0 : square(gap) * reducedVolume(strata[i], strata[i + 1]);
      if (loss < least) likest = i;
      least = std::min(least, loss);
    }
    if (least > 0.0 && strata.size() <= kMostInPhase) return;
    strata[likest].mixIn(strata[likest + 1]);
    strata_.erase(strata_.begin() + (&strata[likest + 1] - strata_.data()));
  }
}

}  // namespace decant
