// The part of Churn that lays its grid, and makes and removes particles.

#include <algorithm>
#include <cmath>
#include <utility>

#include "solvers/churn/churn.h"

namespace decant {
namespace {

// The cells and the particles of all the grids in a world come to about this many. Each costs about
// the same.
constexpr double kWorkBudget = 7200.0;
// However many share that, a grid with less would no longer look like liquid.
constexpr double kLeastShare = 1.0 / 12.0;
// No grid that the budget allows has nearly this many cells.
constexpr std::int64_t kMostCells = 1 << 17;
// Nor has it a pressure, or the square of a speed, nearly this great.
constexpr float kWildest = 1e15F;
// A particle starts this far from its site, in spacings. A flat surface would otherwise have
// nothing to make it break up.
constexpr float kSeedJitter = 0.2F;
// With fewer cells than this in its height, fitting a grid would change their size too much.
constexpr double kFewestFitted = 4.5;
constexpr OpenSides kNoSides{true, true, true, true, true, true};

}  // namespace

Churn::Workspace::Workspace(const GridFrame& frame)
    : grid(frame.grid()), solids(frame, kNoSides), lattices(grid), flow(grid, solids, lattices) {}

double Churn::cellSizeFor(const CavityMap& map, double volume, double share) {
  const auto sizeAt = [&](double work) {
    const double forCells = spacingToFill(map.box().high - map.box().low, work);
    return std::cbrt(cube(forCells) + kParticlesInCell * volume / work);
  };
  // Sharing never makes it too coarse for its cavity.
  return std::min(sizeAt(kWorkBudget * std::max(share, kLeastShare)),
                  std::max(sizeAt(kWorkBudget), kSpacingsInCell * map.thickness()));
}

bool Churn::canResolve(const CavityMap& map, double volume) {
  return cellSizeFor(map, volume, 1.0) <= kSpacingsInCell * map.thickness();
}

bool Churn::fits(const ChurnState& state, const CavityMap& map) {
  const GridFrame& frame = state.grid;
  const double coarseness = frame.cellSize / cellSizeFor(map, 0.0, 1.0);
  if (frame.dimensions != 3 || !frame.isWithin(kMostCells) || coarseness < 0.25 ||
      coarseness > 20.0 ||
      glm::distance(frame.origin, Vec3{map.box().low}) > 4.0 * frame.cellSize) {
    return false;
  }
  const auto fitsGrid = [size = frame.grid().size()](const Field* field) {
    return std::ssize(*field) == size &&
           std::ranges::all_of(*field, [](float value) { return std::abs(value) < kWildest; });
  };
  const auto isTame = [](const Vec3& v) { return glm::length(v) < std::sqrt(kWildest); };
  const auto isLump = [&](const Lump& lump) {
    return lump.place == glm::clamp(lump.place, Vec3f(0.5F), Vec3f(frame.cells) - 0.5F) &&
           isTame(lump.velocity) && std::abs(lump.share) + std::abs(lump.wet) <= 2.0F;
  };
  const auto isParticle = [&](const Particle& each) {
    return isTame(each.position) && isTame(each.velocity);
  };
  return std::ranges::all_of(
             std::array{&state.cells.fill, &state.cells.pressure, &state.pressureSum}, fitsGrid) &&
         std::ranges::all_of(state.lumps, isLump) &&
         std::ranges::all_of(state.particles, isParticle) && std::abs(state.calmness - 0.5) <= 0.5;
}

Churn::Churn(std::shared_ptr<const CavityMap> map, double cellSize, bool isShut)
    : map_(std::move(map)), state_{.isShut = isShut} {
  layGrid(cellSize);
}

Churn::Churn(std::shared_ptr<const CavityMap> map, ChurnState state)
    : map_(std::move(map)), state_(std::move(state)) {
  prepare();
}

void Churn::layGrid(double cellSize) {
  const Vec3 low = map_->box().low;
  const Vec3 size = Vec3{map_->box().high} - low;
  // It fits between the floor and the lid, so that a level is true and both feel a blow alike.
  // Sideways, it is in the middle.
  if (size.y > kFewestFitted * cellSize) cellSize = size.y / std::round(size.y / cellSize);
  const Cell cells =
      glm::clamp(glm::ceil(size / cellSize - 1e-6), 2.0, 1.0 * GridFrame::kMostCellsAcross);
  const Vec3 spare = (Vec3{cells} * cellSize - size) * Vec3{0.5, 0.0, 0.5};
  state_.grid = {.cells = cells, .cellSize = cellSize, .origin = low - spare};
  state_.cells.fill = state_.cells.pressure = state_.pressureSum = state_.grid.grid().makeField();
  state_.pressureTime = 0.0;
  state_.given = Vec3{0.0};
  state_.lumps.clear();
  prepare();
}

void Churn::prepare() {
  work_ = std::make_unique<Workspace>(state_.grid);
  enclose();
  surveyFlow();
}

void Churn::enclose() {
  const Voxels& walls = map_->walls(state_.isShut);
  work_->solids.enclose([&walls](const Vec3& point) {
    const double distance = walls.valueAt(point);
    const double beyond =
        glm::distance(point, Vec3{glm::clamp(Vec3f{point}, walls.origin, walls.last())});
    return Proximity{.distance = distance > 0.0 ? -distance - beyond : -distance,
                     .normal = -walls.normalAt(point)};
  });
  surveySpace();
}

std::size_t Churn::countFor(double volume) const {
  return static_cast<std::size_t>(std::max(volume / particleVolume() + 0.5, 0.0));
}

Vec3f Churn::jitter(float size) {
  Vec3f shift;
  for (int axis = 0; axis < 3; ++axis)
    shift[axis] = static_cast<float>(state_.random.between(-size, size));
  return shift;
}

void Churn::seed(double volume, const std::function<double(const Vec3&)>& depthAt,
                 const std::function<Vec3(const Vec3&)>& flowAt) {
  struct Site {
    Particle particle;
    Cell cell;
    double depth;
  };
  std::vector<Site> sites;
  std::vector<double> depths;
  work_->grid.forEachCell(work_->grid.interior(), [&](const Cell& cell, Index /*i*/) {
    for (int octant = 0; octant < 8; ++octant) {
      const Cell site = 2 * cell + Cell{octant % 2, octant / 2 % 2, octant / 4};
      Particle particle{.position = Vec3f(site) + 0.5F};
      if (!work_->solids.isFree(site) || map_->cavity().valueAt(pointOf(particle)) > 0.0F) continue;
      // The top layer of sites is then partly filled, and evenly.
      const double depth =
          depthAt(pointOf(particle)) + state_.random.between(-0.5, 0.5) * spacing();
      if (depth == -kInfinity) continue;
      particle.position += jitter(kSeedJitter);
      sites.push_back({.particle = particle, .cell = cell, .depth = depth});
      depths.push_back(depth);
    }
  });
  const std::size_t count = std::min(countFor(volume), sites.size());
  if (count == 0) return;
  const auto last = depths.end() - static_cast<std::ptrdiff_t>(count);
  std::ranges::nth_element(depths, last);
  const double shallowest = *last;

  state_.particles.reserve(2 * count);
  leavers_.reserve(count);
  Cell known{-1};
  Vec3 flow{0.0};
  for (auto& [particle, cell, depth] : sites) {
    if (depth < shallowest) continue;
    if (std::exchange(known, cell) != cell) flow = flowAt(state_.grid.centerOf(cell));
    particle.velocity = flow / spacing();
    state_.particles.push_back(particle);
    state_.topSpeed = std::max(state_.topSpeed, glm::length(flow) / cellSize());
  }
  surveyFlow();
}

void Churn::regrid(double cellSize, double volume) {
  const GridFrame former = state_.grid;
  layGrid(cellSize);
  const auto scale = static_cast<float>(former.cellSize / cellSize);
  const Vec3f shift = (former.origin - state_.grid.origin) / spacing();
  for (Particle& particle : state_.particles) {
    particle.position = particle.position * scale + shift;
    particle.velocity *= scale;
  }
  state_.topSpeed *= scale;
  resample(countFor(volume));
}

void Churn::resize(double volume, const Vec3& up, const Leaver* inflow) {
  std::vector<Particle>& particles = state_.particles;
  const std::size_t count = countFor(volume);
  // Rounding alone must not make one come and go.
  if (count + 1 >= particles.size() && count <= particles.size() + 1) return;
  if (count < particles.size()) {
    std::ranges::sort(particles, {}, [way = Vec3f{up}](const Particle& particle) {
      return glm::dot(way, particle.position);
    });
    particles.resize(count);
  } else if (inflow == nullptr) {
    resample(count);
  } else {
    const Vec3f place = (inflow->position - state_.grid.origin) / spacing();
    const float reach = 0.5F * std::cbrt(static_cast<float>(count - particles.size()));
    while (particles.size() < count) {
      Particle particle{.position = place + jitter(reach),
                        .velocity = inflow->velocity / spacing()};
      if (map_->cavity().valueAt(pointOf(particle)) > 0.0F) particle.position = place;
      particles.push_back(particle);
    }
  }
  surveyFlow();
}

/// Picks evenly among the particles, which are in the order of their rows. Any that then crowd are
/// spread out by the next steps.
void Churn::resample(std::size_t count) {
  const std::span<const Particle> former = state_.particles;
  resampled_.clear();
  std::size_t last = former.size();
  for (std::size_t i = 0; i < count && !former.empty(); ++i) {
    const auto pick = static_cast<std::size_t>((2ULL * i + 1) * former.size() / (2ULL * count));
    Particle particle = former[pick];
    if (std::exchange(last, pick) == pick) particle.position += jitter(0.5F);
    const bool isInside = map_->cavity().valueAt(pointOf(particle)) < 0.0F;
    resampled_.push_back(isInside ? particle : former[pick]);
  }
  state_.particles.swap(resampled_);
  surveyFlow();
}

}  // namespace decant
