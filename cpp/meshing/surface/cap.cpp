#include "meshing/surface/cap.h"

#include <algorithm>
#include <cstddef>
#include <utility>

namespace decant {
namespace {

// In radii of the outline: how far a point may stand off a straight line, and that line's length.
constexpr float kStraight = 1.5e-3F;
constexpr float kLongestStraight = 0.35F;
constexpr float kRounding = 1e-6F;

}  // namespace

void Cap::swell(double volume, const Vec3f& up) {
  double perRise = 0.0;
  for (const auto& [a, b, c] : triangles) {
    const Vec3f corner = vertices[a].position;
    const float twiceArea =
        glm::dot(glm::cross(vertices[b].position - corner, vertices[c].position - corner), up);
    perRise += twiceArea * (vertices[a].freedom + vertices[b].freedom + vertices[c].freedom);
  }
  if (!(perRise > 0.0)) return;
  const Vec3f rise = up * static_cast<float>(6.0 * volume / perRise);
  for (Vertex& vertex : vertices) {
    if (vertex.freedom > 0.0F) vertex.position += rise * vertex.freedom;
  }
}

void CapMaker::make(const Waterline& waterline, const Vec3f& up, const Relief& relief,
                    const Meniscus& meniscus, Cap& cap) {
  const Loops& loops = waterline.loops();
  const OutlineMeasures outline = measureOutline(loops, up);
  cap.area = outline.area;
  cap.vertices.clear();
  if (!(outline.area > 0.0) || (relief.bound() == 0.0F && meniscus.isFlat())) {
    for (const Vec3f& point : loops.points)
      cap.vertices.push_back({.position = point, .normal = up});
    const std::span<const Triangle> triangles = triangulator_.fill(loops, up);
    cap.triangles.assign(triangles.begin(), triangles.end());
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

  const float meanLevel = waterline.level() - meniscus.heights.front();
  // A ring's points are all as far in, so the meniscus is looked up once for each.
  float inset = -1.0F;
  float height = 0.0F;
  float slope = 0.0F;
  for (const CapPlan::Point& point : plan_.points) {
    if (point.inset != inset) {
      inset = point.inset;
      height = meanLevel + meniscus.heightAt(inset);
      slope = meniscus.slopeAt(inset);
    }
    const Relief::Sample wave = relief.sampleAt(point.position);
    const float rise = height + wave.height - glm::dot(up, point.position);
    const bool isOnWall = cap.vertices.size() < corners_.points.size();
    cap.vertices.push_back({.position = isOnWall ? point.position : point.position + up * rise,
                            .normal = glm::normalize(up - wave.slope - point.inwards * slope),
                            .freedom = std::min(2.0F * inset / radius, 1.0F)});
  }
  addSlivers(cap);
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

void CapMaker::addSlivers(Cap& cap) const {
  for (std::size_t i = 0; i < slivers_.size(); ++i) {
    const auto& [point, corner] = slivers_[i];
    const auto vertex = static_cast<std::uint32_t>(cap.vertices.size());
    const bool isLast = i + 1 == slivers_.size() || slivers_[i + 1].corner != corner;
    cap.vertices.push_back({.position = point, .normal = cap.vertices[corner].normal});
    cap.triangles.push_back({corner, vertex, isLast ? corner + 1 : vertex + 1});
  }
}

}  // namespace decant
