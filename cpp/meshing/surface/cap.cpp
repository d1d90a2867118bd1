#include "meshing/surface/cap.h"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "numerics/point_lanes.h"

namespace decant {
namespace {

// In radii of the outline: how far a point may stand off a straight line, and that line's length.
constexpr float kStraight = 1.5e-3F;
constexpr float kLongestStraight = 0.35F;
constexpr float kRounding = 1e-6F;

}  // namespace

void Cap::measure(const Vec3f& up, float base) {
  base_ = base;
  shadow_ = overBase_ = volumePerRise_ = 0.0;
  if (triangles.empty()) return;
  const PlaneBasis basis = basisAcross(up);
  const Vec3f u = basis.u;
  const Vec3f v = basis.v;
  const Float4 origin = vertices[0].position * Float4{1.0F, 1.0F, 1.0F, 0.0F};
  const Float4 lift{0.0F, 0.0F, glm::dot(up, toVector(origin)) - base, 0.0F};
  flat_.clear();
  Float4* flat = flat_.extend(vertices.size()).data();
  for (const Vertex& vertex : vertices) {
    const Float4 arm = vertex.position - origin;
    *flat++ = spread<0>(arm) * Float4{u.x, v.x, up.x, 0.0F} +
              spread<1>(arm) * Float4{u.y, v.y, up.y, 0.0F} +
              spread<2>(arm) * Float4{u.z, v.z, up.z, 0.0F} + arm * Float4{0.0F, 0.0F, 0.0F, 1.0F} +
              lift;
  }

  flat = flat_.begin();
  Float4 twiceArea = 0.0F;
  Float4 moments = 0.0F;
  for (const auto& [a, b, c] : triangles) {
    const Float4 ab = flat[b] - flat[a];
    const Float4 ac = flat[c] - flat[a];
    const Float4 twice = spread<0>(ab) * spread<1>(ac) - spread<1>(ab) * spread<0>(ac);
    twiceArea += twice;
    moments += twice * (flat[a] + flat[b] + flat[c]);
  }
  shadow_ = twiceArea[0] / 2.0;
  overBase_ = moments[2] / 6.0;
  volumePerRise_ = moments[3] / 6.0;
}

void Cap::swell(double volume, const Vec3f& up) {
  if (!(volumePerRise_ > 0.0)) return;
  overBase_ += volume;
  const auto rise = static_cast<float>(volume / volumePerRise_);
  for (Vertex& vertex : vertices) {
    const Float4 freedom = spread<3>(vertex.position);
    vertex.position += toLanes(up * rise) * freedom;
    vertex.normal += Float4{0.0F, 0.0F, 0.0F, rise} * freedom;
  }
}

void CapMaker::make(const Waterline& waterline, const Vec3f& up, const Relief& relief,
                    const Meniscus& meniscus, Cap& cap) {
  const Loops& loops = waterline.loops();
  const OutlineMeasures outline = measureOutline(loops, up);
  cap.area = outline.area;
  cap.vertices.clear();
  if (!(outline.area > 0.0) || (relief.bound() == 0.0F && meniscus.isFlat())) {
    for (const Vec3f& point : loops.points) {
      cap.vertices.extend(1).front() = {.position = toLanes(point),
                                        .normal = toLanes(up, glm::dot(up, point))};
    }
    const std::span<const Triangle> triangles = triangulator_.fill(loops, up);
    cap.triangles.assign(triangles.begin(), triangles.end());
    cap.measure(up, waterline.level());
    return;
  }

  const auto radius = static_cast<float>(outline.radius());
  const float curl = meniscus.isFlat() ? 0.0F : meniscus.width;
  findCorners(loops, up, radius);
  plan_.begin(corners_, up);
  if (!rings_.fill(corners_, outline, up, curl, plan_)) {
    free_.fill(corners_, up, radius, curl, plan_);
  }
  cap.triangles.assign(plan_.triangles.begin(), plan_.triangles.end());
  drape(waterline.level() - meniscus.heights.front(), up, radius, relief, meniscus, cap);
  addSlivers(up, cap);
  cap.measure(up, waterline.level());
}

void CapMaker::drape(float level, const Vec3f& up, float radius, const Relief& relief,
                     const Meniscus& meniscus, Cap& cap) {
  const std::size_t count = plan_.points.size();
  plan_.points.resize(padToLanes(count), plan_.points.back());
  const Vec3x4 upward = Vec3x4::all(up);
  const auto wallPoints = static_cast<float>(corners_.points.size());
  Cap::Vertex* vertex = cap.vertices.extend(plan_.points.size()).data();
  for (std::size_t first = 0; first < count; first += kLaneCount) {
    const CapPlan::Point* four = &plan_.points[first];
    const auto [x, y, z, insets] =
        transpose(four[0].lanes(), four[1].lanes(), four[2].lanes(), four[3].lanes());
    const Vec3x4 places{.x = x, .y = y, .z = z};
    const Vec3x4 inwards =
        Vec3x4::of({four[0].inwards, four[1].inwards, four[2].inwards, four[3].inwards});
    const auto [curl, curlSlopes] = meniscus.samplesAt(insets);
    const auto [waves, slopes] = relief.samplesAt(places);

    const Float4::Mask isOnWall =
        Float4{0.0F, 1.0F, 2.0F, 3.0F} + static_cast<float>(first) < wallPoints;
    const Float4 rise = select(isOnWall, 0.0F, level + curl + waves - dot(upward, places));
    const Vec3x4 position = places + upward * rise;
    const Vec3x4 normal = normalize(upward - slopes - inwards * curlSlopes);
    const auto positions =
        transpose(position.x, position.y, position.z, min(insets * (2.0F / radius), 1.0F));
    const auto normals = transpose(normal.x, normal.y, normal.z, dot(upward, position));
    for (std::size_t lane = 0; lane < kLaneCount; ++lane) {
      *vertex++ = {.position = positions[lane], .normal = normals[lane]};
    }
  }
  cap.vertices.retract(plan_.points.size() - count);
}

void CapMaker::findCorners(const Loops& loops, const Vec3f& up, float radius) {
  corners_.points.clear();
  corners_.ends.clear();
  slivers_.clear();
  std::uint32_t begin = 0;
  for (const std::uint32_t end : loops.ends) {
    for (std::uint32_t i = begin; i < end; ++i) {
      const Vec3f point = loops.points[i];
      // A loop keeps its first two points and its last, and so stays a loop.
      if (i > begin + 1 && i + 1 < end) {
        const Vec3f chord = loops.points[i + 1] - corners_.points.back();
        const Vec3f off = glm::cross(chord, point - corners_.points.back());
        const float squared = glm::dot(chord, chord);
        // Round a dent, the chord would cut into the wall.
        const float slack = glm::dot(off, up) > 0.0F ? kRounding : kStraight;
        if (squared < square(kLongestStraight * radius) &&
            glm::dot(off, off) < square(slack * radius) * squared) {
          slivers_.push_back(
              {.point = point, .corner = static_cast<std::uint32_t>(corners_.points.size() - 1)});
          continue;
        }
      }
      corners_.points.push_back(point);
    }
    corners_.ends.push_back(static_cast<std::uint32_t>(corners_.points.size()));
    begin = end;
  }
}

void CapMaker::addSlivers(const Vec3f& up, Cap& cap) const {
  for (std::size_t i = 0; i < slivers_.size(); ++i) {
    const auto& [point, corner] = slivers_[i];
    const auto vertex = static_cast<std::uint32_t>(cap.vertices.size());
    const bool isLast = i + 1 == slivers_.size() || slivers_[i + 1].corner != corner;
    const Float4 normal = toLanes(toVector(cap.vertices[corner].normal), glm::dot(up, point));
    cap.vertices.extend(1).front() = {.position = toLanes(point), .normal = normal};
    cap.triangles.push_back({corner, vertex, isLast ? corner + 1 : vertex + 1});
  }
}

}  // namespace decant
