#include "numerics/modes/mode_solver.h"

#include <algorithm>
#include <cmath>

#include "numerics/outline.h"

namespace decant {
namespace {

// Of the cavity's height: floats cannot cut any nearer to its ends.
constexpr double kLeastDepthShare = 1e-4;
// The least wavenumber of a mode, times half the cut's length. A flatter shape only moves liquid
// between separate pools, and is left out.
constexpr double kLeastWavenumber = 0.3;
// A shape whose mean square changes by this much on the way to the grid is too fine for it.
constexpr double kMostLoss = 0.1;
constexpr std::size_t kUsualSamples = 512;

Box<Vec2> extentOf(const Loops& loops, const CutFrame& frame) {
  Box<Vec2> box;
  for (const Vec3f& point : loops.points) box.include(frame.flatten(point));
  return box;
}

/// The direction of the long side of the smallest rectangle round the loops, roughly. Two are
/// tried: the axis along which the points spread most, and the longest edge, since a square has no
/// such axis.
Vec3 lengthwise(const Loops& loops, const Vec3& center, const Vec3& up) {
  const PlaneBasis basis = basisAcross(up);
  const CutFrame plain{.center = center, .u = basis.u, .v = basis.v};
  Vec2 doubledAngle{0.0};
  Vec3 longest{0.0};
  forEachEdge(loops, [&](std::uint32_t from, std::uint32_t to) {
    const Vec3 edge = loops.points[to] - loops.points[from];
    const Vec2 p = plain.flatten(0.5F * (loops.points[from] + loops.points[to]));
    doubledAngle += glm::length(edge) * Vec2{square(p.x) - square(p.y), 2.0 * p.x * p.y};
    if (glm::dot(edge, edge) > glm::dot(longest, longest)) longest = edge;
  });
  const double angle = 0.5 * std::atan2(doubledAngle.y, doubledAngle.x);

  Vec3 best = basis.v;
  double leastArea = kInfinity;
  for (const Vec3& way : {basis.u * std::cos(angle) + basis.v * std::sin(angle),
                          directionOr(alongPlane(longest, up), basis.v)}) {
    const Vec3 across = glm::cross(way, up);
    const Box<Vec2> box = extentOf(loops, {.center = center, .u = across, .v = way});
    const Vec2 size = box.high - box.low;
    if (size.x * size.y >= leastArea) continue;
    leastArea = size.x * size.y;
    best = size.y >= size.x ? way : across;
  }
  return best;
}

}  // namespace

void ModeSolver::solve(const ClosedMesh& cavity, const Plane& surface, ModeSet& out) {
  out.count = 0;
  out.samples.reserve(kUsualSamples);
  slicer_.orient(cavity, surface.up);
  const Range heights = slicer_.range();
  const double margin = kLeastDepthShare * heights.size();
  const double height = std::min(surface.height, heights.high - margin);
  if (!(height > heights.low + margin)) return;
  slicer_.findLoops(static_cast<float>(height), outline_);
  if (!layOut(surface.up, out)) return;
  out.depth = slicer_.cutBelow(height).volume / out.area;

  const SplineGrid& grid = out.shapes.grid;
  const double depth = (height - heights.low) / out.frame.scale;
  PerMode wavenumbers{};
  const auto cut = rule_.cover(outline_, out.frame, grid, kGauss3);
  if (!(out.depth > 0.0) || !laplacian_.solve(cut, out.shapes, wavenumbers)) return;
  ritz_.begin(out.shapes, wavenumbers, depth);
  integrate(height, depth, out);
  std::array<PotentialRitz::Result, kModeCount> results;
  if (!ritz_.solve(out.shapes, results)) return;
  laplacian_.project(out.shapes);
  measure(results, out);
}

bool ModeSolver::layOut(const Vec3& up, ModeSet& out) const {
  const OutlineMeasures measures = measureOutline(outline_, up);
  if (!(measures.area > 0.0)) return false;
  out.area = measures.area;
  out.radius = measures.radius();
  const Vec3 way = lengthwise(outline_, measures.centroid, up);
  out.frame = {.center = measures.centroid, .u = glm::cross(way, up), .v = way};
  const Box<Vec2> box = extentOf(outline_, out.frame);
  const Vec2 size = box.high - box.low;
  if (!(size.x > kLeastDepthShare * size.y)) return false;
  out.frame.scale = 0.5 * size.y;

  // Cells as square as the nodes allow.
  SplineGrid& grid = out.shapes.grid;
  grid.cellsX = std::clamp<std::size_t>(std::lround(10.0 * std::sqrt(size.x / size.y)), 2, 10);
  grid.cellsY = SplineGrid::kMostNodes / grid.stride() - 2;
  grid.low = box.low / out.frame.scale;
  grid.cell = size / (out.frame.scale * Vec2{grid.cellsX, grid.cellsY});
  return true;
}

void ModeSolver::integrate(double height, double depth, ModeSet& out) {
  const SplineGrid& grid = out.shapes.grid;
  const auto surface = rule_.cover(outline_, out.frame, grid, kGauss2);
  ritz_.addSurface(surface);
  out.samples.assign(surface.begin(), surface.end());
  double total = 0.0;
  for (const WeightedPoint& sample : out.samples) total += sample.weight;
  for (WeightedPoint& sample : out.samples) sample.weight /= total;

  // Waves fade exponentially with depth, so the slices are spaced by a Gauss rule in e^(-d/reach).
  const double reach = std::sqrt(out.area / kPi) / out.frame.scale;
  const double span = -std::expm1(-depth / reach);
  for (const GaussNode& node : kGauss6) {
    const double left = 1.0 - span * node.place;
    const double down = -reach * std::log(left);
    slicer_.findLoops(static_cast<float>(height - down * out.frame.scale), slice_);
    ritz_.addSlice(rule_.cover(slice_, out.frame, grid, kGauss2), down,
                   reach * span * node.weight / left);
  }
}

void ModeSolver::measure(const std::array<PotentialRitz::Result, kModeCount>& results,
                         ModeSet& out) const {
  const CutFrame& frame = out.frame;
  // The Ritz functions have a unit integral of squares; a mode has a unit mean.
  const double gain = std::sqrt(out.area) / frame.scale;
  for (PerMode& node : out.shapes.nodes) {
    for (float& value : node) value *= static_cast<float>(gain);
  }

  std::array<Vec2, kModeCount> tilts{};
  std::array<double, kModeCount> squares{};
  std::array<double, kModeCount> squareSlopes{};
  PerMode peaks{};
  const auto notePeaks = [&peaks](const PerMode& values) {
    for (std::size_t n = 0; n < kModeCount; ++n) peaks[n] = std::max(peaks[n], std::abs(values[n]));
  };
  out.swirl = {};
  out.meanSquareArm = out.mostSquareArm = 0.0;
  for (const auto& [at, weight] : out.samples) {
    const ModeShapes::Sample sample = out.shapes.sampleAt(at);
    notePeaks(sample.values);
    out.meanSquareArm += weight * glm::dot(at, at) * square(frame.scale);
    PerMode turned{};
    addScaled(turned, static_cast<float>(weight * at.y), sample.slopesX);
    addScaled(turned, static_cast<float>(-weight * at.x), sample.slopesY);
    for (std::size_t n = 0; n < kModeCount; ++n) {
      tilts[n] += at * (weight * sample.values[n]);
      squares[n] += weight * square(sample.values[n]);
      squareSlopes[n] += weight * (square(sample.slopesX[n]) + square(sample.slopesY[n]));
      addScaled(out.swirl[n], sample.values[n], turned);
    }
  }
  for (const Vec3f& point : outline_.points) {
    const Vec2 at = frame.flatten(point);
    notePeaks(out.shapes.valuesAt(at));
    out.mostSquareArm = std::max(out.mostSquareArm, glm::dot(at, at) * square(frame.scale));
  }

  for (std::size_t n = 0; n < kModeCount; ++n) {
    const double wavenumber = std::sqrt(squareSlopes[n]);
    if (!(wavenumber > kLeastWavenumber) || std::abs(squares[n] - 1.0) > kMostLoss) continue;
    const Vec3 turn = results[n].turn * (frame.scale / gain);
    out.modes[out.count] = {
        .kappa = results[n].kappa / frame.scale,
        .confinement = waveConfinement(wavenumber / frame.scale, out.depth, out.radius),
        .peak = peaks[n],
        .tilt = frame.pointAt(tilts[n]) - frame.center,
        .turn = frame.u * turn.x + frame.v * turn.y + frame.up() * turn.z};
    // Modes that were passed over leave no gap.
    for (PerMode& node : out.shapes.nodes) node[out.count] = node[n];
    for (PerMode& row : out.swirl) row[out.count] = row[n];
    out.swirl[out.count++] = out.swirl[n];
  }
}

}  // namespace decant
