#include "meshing/point_cloud/column_depths.h"

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace decant {
namespace {

constexpr int kSide = 64;
// Narrower columns would show single particles. In spacings.
constexpr float kLeastWidth = 2.0F;

/// Gives each of the first three lanes the value of the axis after it.
Float4 nextAxis(const Float4& point) { return Float4::shuffle<1, 2, 0, 3>(point, point); }

}  // namespace

void ColumnDepths::forColumns(const Float4& point, const auto& visit) const {
  const Float4 place = clamp((point - low_) * scale_, 0.0F, kSide - 1.001F);
  const Float4 column = floor(place);
  const Float4 pastU = nextAxis(place - column);
  const Float4 pastV = nextAxis(pastU);
  const Float4 planes = Float4{0.0F, 1.0F, 2.0F, 0.0F} * float{kSide};
  const Int4 first =
      ((planes + nextAxis(nextAxis(column))) * float{kSide} + nextAxis(column)).as<std::int32_t>();
  visit(first, (1.0F - pastU) * (1.0F - pastV));
  visit(first + 1, pastU * (1.0F - pastV));
  visit(first + kSide, (1.0F - pastU) * pastV);
  visit(first + (kSide + 1), pastU * pastV);
}

void ColumnDepths::measure(std::span<const Float4> points, float spacing) {
  Float4 least = points.front();
  Float4 most = least;
  for (const Float4& point : points) {
    least = min(least, point);
    most = max(most, point);
  }
  const Float4 widths = max((most - least) / (kSide - 4.0F), kLeastWidth * spacing);
  scale_ = 1.0F / widths;
  low_ = (floor(least * scale_) - 1.0F) * widths;
  depths_.assign(std::size_t{3} * kSide * kSide, 0.0F);
  const Float4 depth = spacing * spacing * spacing * nextAxis(scale_) * nextAxis(nextAxis(scale_));
  for (const Float4& point : points) {
    forColumns(point, [&](const Int4& index, const Float4& share) {
      const Float4 added = depth * spread<3>(point) * share;
      for (int axis = 0; axis < 3; ++axis) depths_[index[axis]] += added[axis];
    });
  }
}

Float4 ColumnDepths::at(const Float4& point) const {
  Float4 depths = 1e-6F;
  forColumns(point, [&](const Int4& index, const Float4& share) {
    depths += Float4::gather(depths_.data(), index) * share;
  });
  return depths;
}

}  // namespace decant
