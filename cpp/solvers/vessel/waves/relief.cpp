#include "solvers/vessel/waves/relief.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

#include "numerics/point_lanes.h"

namespace decant {
namespace {

// Lower than this is rounding error. m.
constexpr float kFlat = 1e-9F;
// A bowl rises this far past the cut that it was measured on, as a multiple of r².
constexpr float kBowlReach = 2.0F;

float placeOf(const Vec4f& toCells, const Vec3f& point) {
  return glm::dot(Vec3f{toCells}, point) + toCells.w;
}

/// A `SplineSpan` for each of four points.
struct FourSpans {
  Int4 first;
  std::array<Float4, 3> values;
  std::array<Float4, 3> slopes;

  FourSpans(const Vec4f& toCells, const Vec3x4& points, std::size_t cells) {
    const auto count = static_cast<float>(cells);
    // In this order, a place that is not a number comes out as 0.
    const Float4 place =
        min(max(Float4{0.0F}, dot(Vec3x4::all(toCells), points) + toCells.w), count);
    const Float4 cell = min(floor(place), count - 1.0F);
    const Float4 t = place - cell;
    const Float4 s = 1.0F - t;
    first = cell.as<std::int32_t>();
    values = {0.5F * s * s, 0.5F + s * t, 0.5F * t * t};
    slopes = {-s, s - t, t};
  }
};

Float4 inLanes(const std::array<float, 3>& three) { return {three[0], three[1], three[2], 0.0F}; }

Float4 blendRows(const float* first, std::size_t stride, const std::array<float, 3>& weights) {
  return Float4::load(first) * weights[0] + Float4::load(first + stride) * weights[1] +
         Float4::load(first + 2 * stride) * weights[2];
}

/// Three nodes in a row from each of four places, with a place in each lane.
std::array<Float4, 3> rowsAt(const float* nodes, const Int4& first) {
  const auto [a, b, c, spare] =
      transpose(Float4::load(nodes + first[0]), Float4::load(nodes + first[1]),
                Float4::load(nodes + first[2]), Float4::load(nodes + first[3]));
  return {a, b, c};
}

Float4 blend(const std::array<Float4, 3>& values, const std::array<Float4, 3>& weights) {
  return values[0] * weights[0] + values[1] * weights[1] + values[2] * weights[2];
}

}  // namespace

void Relief::addWaves(const Slosh& waves, double seconds, float scale, const Plane& plane) {
  const ModeSet& modes = *waves.modes();
  const CutFrame& frame = modes.frame;
  const PerMode amplitudes = waves.amplitudesAfter(seconds);
  const Vec2 slope =
      Vec2{glm::dot(waves.skirt(), frame.u), glm::dot(waves.skirt(), frame.v)} * frame.scale;
  const SplineGrid& grid = modes.shapes.grid;
  Field& field = fields_[fieldCount_];
  float tallest = 0.0F;
  for (std::size_t node = 0; node < grid.nodeCount(); ++node) {
    const auto skirt = static_cast<float>(glm::dot(slope, grid.nodePlace(node)));
    field.nodes[node] = scale * (dotProduct(modes.shapes.nodes[node], amplitudes) + skirt);
    tallest = std::max(tallest, std::abs(field.nodes[node]));
  }
  if (tallest < kFlat) return;

  // A point goes along the present normal to the plane, and from there to the modes' own grid.
  const auto toCells = [&](const Vec3& axis, double low, double cell) {
    const double offset =
        glm::dot(plane.up * plane.height - frame.center, axis) - low * frame.scale;
    return Vec4f{glm::dvec4{alongPlane(axis, plane.up), offset} / (cell * frame.scale)};
  };
  field.nodes[grid.nodeCount()] = 0.0F;
  field.toX = toCells(frame.u, grid.low.x, grid.cell.x);
  field.toY = toCells(frame.v, grid.low.y, grid.cell.y);
  field.cellsX = grid.cellsX;
  field.cellsY = grid.cellsY;
  ++fieldCount_;
  bound_ += tallest;
  grain_ = std::min(grain_, static_cast<float>(grid.cell.y * frame.scale));
}

void Relief::addBowl(const ModeSet& modes, double curvature, const Vec3& up) {
  if (curvature * modes.mostSquareArm < kFlat) return;
  axis_ = up;
  center_ = modes.frame.center;
  curvature_ = static_cast<float>(curvature);
  meanSquareArm_ = static_cast<float>(modes.meanSquareArm);
  mostSquareArm_ = kBowlReach * static_cast<float>(modes.mostSquareArm);
  bound_ += curvature_ * (mostSquareArm_ - meanSquareArm_);
  grain_ = std::min(grain_, static_cast<float>(modes.shapes.grid.cell.y * modes.frame.scale));
}

Relief::Samples Relief::bowlAt(const Vec3x4& points) const {
  const Vec3x4 offset = points - Vec3x4::all(center_);
  const Vec3x4 arm = offset - Vec3x4::all(axis_) * dot(offset, Vec3x4::all(axis_));
  return {.heights = curvature_ * (min(dot(arm, arm), mostSquareArm_) - meanSquareArm_),
          .slopes = arm * (2.0F * curvature_)};
}

float Relief::heightAt(const Vec3f& point) const {
  float height = curvature_ != 0.0F ? bowlAt(Vec3x4::all(point)).heights[0] : 0.0F;
  for (const Field& field : std::span(fields_).first(fieldCount_)) {
    const SplineSpan x = SplineSpan::at(placeOf(field.toX, point), field.cellsX);
    const SplineSpan y = SplineSpan::at(placeOf(field.toY, point), field.cellsY);
    const std::size_t stride = field.cellsX + 2;
    const float* first = &field.nodes[y.first * stride + x.first];
    height += (blendRows(first, stride, y.values) * inLanes(x.values)).sum();
  }
  return height;
}

Float4 Relief::heightsAt(const Vec3x4& points) const {
  Float4 heights = curvature_ != 0.0F ? bowlAt(points).heights : 0.0F;
  for (const Field& field : std::span(fields_).first(fieldCount_)) {
    const FourSpans x(field.toX, points, field.cellsX);
    const FourSpans y(field.toY, points, field.cellsY);
    const auto stride = static_cast<std::int32_t>(field.cellsX + 2);
    const Int4 first = y.first * stride + x.first;
    for (std::size_t row = 0; row < 3; ++row) {
      heights += y.values[row] * blend(rowsAt(&field.nodes[row * stride], first), x.values);
    }
  }
  return heights;
}

Relief::Samples Relief::samplesAt(const Vec3x4& points) const {
  Samples samples = curvature_ != 0.0F ? bowlAt(points) : Samples{};
  for (const Field& field : std::span(fields_).first(fieldCount_)) {
    const FourSpans x(field.toX, points, field.cellsX);
    const FourSpans y(field.toY, points, field.cellsY);
    const auto stride = static_cast<std::int32_t>(field.cellsX + 2);
    const Int4 first = y.first * stride + x.first;
    Float4 alongX = 0.0F;
    Float4 alongY = 0.0F;
    for (std::size_t row = 0; row < 3; ++row) {
      const std::array<Float4, 3> nodes = rowsAt(&field.nodes[row * stride], first);
      const Float4 height = blend(nodes, x.values);
      samples.heights += y.values[row] * height;
      alongX += y.values[row] * blend(nodes, x.slopes);
      alongY += y.slopes[row] * height;
    }
    samples.slopes =
        samples.slopes + Vec3x4::all(field.toX) * alongX + Vec3x4::all(field.toY) * alongY;
  }
  return samples;
}

}  // namespace decant
