#include "solvers/vessel/meniscus.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "laws/tube_meniscus.h"
#include "numerics/outline.h"

namespace decant {
namespace {

constexpr auto kPlaces = static_cast<double>(Meniscus::kIntervals);
// In capillary lengths. A meniscus has a thousandth of its height left this far from a flat wall.
constexpr double kReach = 7.0;
constexpr std::size_t kColumns = 32;
constexpr std::size_t kRows = 9;
constexpr double kLeastShapingGravity = 1e-9;  // m/s²
constexpr double kRightAngle = 0.5 * kPi;

/// Estimates how far the surface rises from the middle to the wall, within a few percent. It blends
/// the rise of a spherical cap with the climb at a flat wall. The table holds shapes divided by
/// this, because those vary slowly and interpolate well.
double roughRise(double radius, double length, double wallAngle) {
  return 1.0 / std::hypot(1.0 / (radius * std::tan(0.5 * wallAngle)),
                          0.5 / (length * std::sin(0.5 * wallAngle)));
}

/// The wall within a meniscus's reach of the level.
struct Shore {
  double lean = 0.0;  ///< Outwards from upright, on average, rad.
  /// The surface may be no steeper than a shelving wall, or it would cut into it: tan(ψ/2).
  double steepest = 1.0;
  double tallest = kInfinity;  ///< m.
};

Shore survey(const ClosedMesh& mesh, const MeshSlicer& slicer, const Plane& surface, float reach) {
  const auto level = static_cast<float>(surface.height);
  const Vec3x4 down = Vec3x4::all(-surface.up);
  Float4 uprightSum = 0.0F;
  Float4 facingUpSum = 0.0F;
  Float4 steepest = 1.0F;
  Float4 tallest = std::numeric_limits<float>::infinity();
  slicer.forFoursWithin(level - reach, level + reach, [&](const auto& four, const auto& isWithin) {
    const Vec3x4 area = mesh.areaVectors().fourFrom(four.first);
    const Float4 size = sqrt(dot(area, area));
    const Float4::Mask counts = isWithin & (size > 0.0F);
    const Float4 facingUp = dot(area, down) / max(size, 1e-30F);
    const Float4 upright = sqrt(max(1.0F - facingUp * facingUp, 0.0F));
    const Float4 within = min(four.highest, level + reach) - max(four.lowest, level - reach);
    const Float4 weight =
        upright * size * max(within, 0.0F) / max(four.highest - four.lowest, 1e-30F);
    uprightSum += upright * weight;
    facingUpSum += facingUp * weight;

    const Float4 gap = max(max(four.lowest - level, level - four.highest), 0.0F);
    // With a margin, since the wall under a meniscus is not one plane.
    const Float4 shelving = abs(facingUp);
    const Float4 slope = upright / (1.0F + shelving) * (1.0F - 0.3F * shelving);
    steepest = select(counts, min(steepest, gap / reach + slope), steepest);
    tallest = select(counts, min(tallest, gap + 1.5F * reach * slope), tallest);
  });
  const auto least = [](const Float4& a) { return std::min({a[0], a[1], a[2], a[3]}); };
  return {.lean = std::atan2(facingUpSum.sum(), uprightSum.sum()),
          .steepest = least(steepest),
          .tallest = least(tallest)};
}

/// The mean height of a meniscus. It is exact over a round cut, and over any polygon whose sides
/// all touch one circle.
double meanHeight(const Meniscus& meniscus, double radius) {
  const auto areaWithin = [&](std::size_t i) {
    return square(1.0 - meniscus.width / radius * square(static_cast<double>(i) / kPlaces));
  };
  double sum = 0.0;
  for (std::size_t i = 0; i < Meniscus::kIntervals; ++i) {
    sum +=
        0.5 * (meniscus.heights[i] + meniscus.heights[i + 1]) * (areaWithin(i) - areaWithin(i + 1));
  }
  return sum;
}

}  // namespace

Float4 Meniscus::heightsAt(const Float4& distances) const {
  // In this order, a distance that is not a number comes out as 0.
  const Float4 places = sqrt(min(max(Float4{0.0F}, distances / width), 1.0F)) * float{kIntervals};
  const Float4 before = min(floor(places), float{kIntervals - 1});
  const Int4 at = before.as<std::int32_t>();
  const Float4 near = Float4::gather(heights.data(), at);
  return near + (Float4::gather(&heights[1], at) - near) * (places - before);
}

std::array<Float4, 2> Meniscus::samplesAt(const Float4& distances) const {
  const Float4 near = 0.8F * distances;
  const Float4 far = 1.2F * distances + 0.01F * width;
  if (!Float4::any(near < width)) return {heights.back(), 0.0F};
  // The points of a ring are all as far in, and then one look serves.
  if (!Float4::any(abs(distances - distances[0]) > 0.0F)) {
    const Float4 found = heightsAt({distances[0], near[0], far[0], 0.0F});
    return {found[0], (found[2] - found[1]) / (far - near)};
  }
  return {heightsAt(distances), (heightsAt(far) - heightsAt(near)) / (far - near)};
}

Meniscus MeniscusFitter::fit(const Vessel& vessel, const MeshSlicer& slicer, const Plane& surface) {
  const Layers& layers = vessel.layers();
  const Medium& medium = layers.top().medium;
  if (medium.surfaceTension <= 0.0 || vessel.isBrimming()) return {};
  const OutlineMeasures outline{
      .area = slicer.cutBelow(surface.height).area,
      .perimeter = slicer.perimeterAt(static_cast<float>(surface.height))};
  if (!(outline.area > 0.0 && outline.perimeter > 0.0)) return {};
  const double radius = outline.radius();
  const double gravity = std::max(vessel.state().waves.meanGravity(), kLeastShapingGravity);
  const double length = capillaryLength(medium, gravity);

  const auto reach = static_cast<float>(1.1 * roughRise(radius, length, kRightAngle));
  const Shore shore = survey(vessel.shape().mesh(), slicer, surface, reach);
  const double wanted = kRightAngle - medium.contactAngle - shore.lean;
  const double angle = std::min(std::abs(wanted), 2.0 * std::atan(shore.steepest));
  if (!(angle > 1e-6)) return {};
  Meniscus meniscus = ofTube(radius, length, angle);

  const double tallest = std::min(
      shore.tallest, layers.size() > 1 ? 0.5 * layers.top().volume / outline.area : kInfinity);
  const double scale = std::copysign(std::min(1.0, tallest / meniscus.heights.front()), wanted);
  const double mean = meanHeight(meniscus, radius);
  for (float& height : meniscus.heights) height = static_cast<float>((height - mean) * scale);
  return meniscus;
}

Meniscus MeniscusFitter::ofTube(double radius, double length, double wallAngle) {
  const Vec2 place{kColumns * radius / (radius + kReach * length), kRows * wallAngle / kRightAngle};
  const std::size_t column = std::min(static_cast<std::size_t>(place.x), kColumns - 1);
  const std::size_t row = std::min(static_cast<std::size_t>(place.y), kRows - 1);
  const Vec2 past = place - Vec2{column, row};
  const double rise = roughRise(radius, length, wallAngle);

  Meniscus meniscus{.width = static_cast<float>(std::min(radius, kReach * length))};
  for (const std::size_t across : {0U, 1U}) {
    for (const std::size_t down : {0U, 1U}) {
      const double weight =
          (across > 0 ? past.x : 1.0 - past.x) * (down > 0 ? past.y : 1.0 - past.y);
      const Meniscus::Heights& shape = tabulated(column + across, row + down);
      for (std::size_t i = 0; i < shape.size(); ++i) {
        meniscus.heights[i] += static_cast<float>(weight * rise) * shape[i];
      }
    }
  }
  return meniscus;
}

const Meniscus::Heights& MeniscusFitter::tabulated(std::size_t column, std::size_t row) {
  table_.resize((kColumns + 1) * (kRows + 1));
  Meniscus::Heights& shape = table_[row * (kColumns + 1) + column];
  if (shape.front() > 0.0F) return shape;

  // In capillary lengths. The first and last columns and the first row stand for their limits.
  const double share = std::clamp(static_cast<double>(column) / kColumns, 1e-3, 1.0 - 1e-3);
  const double radius = kReach * share / (1.0 - share);
  const double angle = std::max(kRightAngle * static_cast<double>(row) / kRows, 1e-3);
  const TubeMeniscus tube(radius, 1.0, angle);
  const double width = std::min(radius, kReach);
  const double middle = tube.heightAt(radius - width);
  for (std::size_t i = 0; i < shape.size(); ++i) {
    const double height = tube.heightAt(radius - width * square(static_cast<double>(i) / kPlaces));
    shape[i] = static_cast<float>((height - middle) / roughRise(radius, 1.0, angle));
  }
  return shape;
}

}  // namespace decant
