#include "solvers/vessel/waves/relief.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <span>

namespace decant {
namespace {

// Lower than this is rounding error. m.
constexpr float kFlat = 1e-9F;
// A bowl rises this far past the cut that it was measured on, as a multiple of r².
constexpr float kBowlReach = 2.0F;

float placeOf(const Vec4f& toCells, const Vec3f& point) {
  return glm::dot(Vec3f{toCells}, point) + toCells.w;
}

/// A `SplineSpan`, less its slopes, for each of four points.
struct FourSpans {
  Int4 first;
  std::array<Float4, 3> values;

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
  }
};

Float4 inLanes(const std::array<float, 3>& three) { return {three[0], three[1], three[2], 0.0F}; }

Float4 blendRows(const float* first, std::size_t stride, const std::array<float, 3>& weights) {
  return Float4::load(first) * weights[0] + Float4::load(first + stride) * weights[1] +
         Float4::load(first + 2 * stride) * weights[2];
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

Relief::Sample Relief::bowlAt(const Vec3f& point) const {
  if (curvature_ == 0.0F) return {};
  const Vec3f arm = point - center_ - axis_ * glm::dot(point - center_, axis_);
  return {.height = curvature_ * (std::min(glm::dot(arm, arm), mostSquareArm_) - meanSquareArm_),
          .slope = arm * (2.0F * curvature_)};
}

float Relief::heightAt(const Vec3f& point) const {
  float height = bowlAt(point).height;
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
  Float4 heights = 0.0F;
  if (curvature_ != 0.0F) {
    heights = {bowlAt(points[0]).height, bowlAt(points[1]).height, bowlAt(points[2]).height,
               bowlAt(points[3]).height};
  }
  for (const Field& field : std::span(fields_).first(fieldCount_)) {
    const FourSpans x(field.toX, points, field.cellsX);
    const FourSpans y(field.toY, points, field.cellsY);
    const auto stride = static_cast<std::int32_t>(field.cellsX + 2);
    Int4 row = y.first * stride + x.first;
    for (const Float4& weight : y.values) {
      const auto node = [&](int column) { return Float4::gather(&field.nodes[column], row); };
      heights += weight * (x.values[0] * node(0) + x.values[1] * node(1) + x.values[2] * node(2));
      row += stride;
    }
  }
  return heights;
}

Relief::Sample Relief::sampleAt(const Vec3f& point) const {
  Sample sample = bowlAt(point);
  for (const Field& field : std::span(fields_).first(fieldCount_)) {
    const SplineSpan x = SplineSpan::at(placeOf(field.toX, point), field.cellsX);
    const SplineSpan y = SplineSpan::at(placeOf(field.toY, point), field.cellsY);
    const std::size_t stride = field.cellsX + 2;
    const float* first = &field.nodes[y.first * stride + x.first];
    const Float4 row = blendRows(first, stride, y.values);
    const Float4 across = inLanes(x.values);
    sample.height += (row * across).sum();
    sample.slope += Vec3f{field.toX} * (row * inLanes(x.slopes)).sum() +
                    Vec3f{field.toY} * (blendRows(first, stride, y.slopes) * across).sum();
  }
  return sample;
}

}  // namespace decant
