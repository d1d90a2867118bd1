#include "meshing/surface/cutouts.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace decant {
namespace {

// The finest edge, as a share of the side of a cube that holds as much as the cavity.
constexpr double kFinestShare = 0.08;
// Nobody looks down a capillary, so it need not be cut more finely than this. m.
constexpr double kLeastEdge = 1.5e-3;
// A straight cut strays inside a round wall, so it is made this share of an edge outside it.
constexpr float kCutMargin = 0.05F;
// Just under a mouth the gap is far from linear, so a first guess at a crossing is bettered by
// halving.
constexpr int kMostHalvings = 5;
// No point of a triangle is further from every corner than this share of its longest edge: 1/√3.
constexpr float kFurthestShare = 0.58F;

}  // namespace

IndexRange Cutouts::cut(const IndexRange& top, std::span<const Guest> guests, RenderMesh& out) {
  if (guests.empty()) return top;
  double leastVolume = kInfinity;
  for (const Guest& guest : guests) leastVolume = std::min(leastVolume, guest.cavity->volume());
  finest_ = static_cast<float>(std::max(kFinestShare * std::cbrt(leastVolume), kLeastEdge));

  former_.assign(out.triangles.begin() + top.start / 3, out.triangles.end());
  out.triangles.retract(former_.size());
  const auto cornerAt = [&](std::uint32_t vertex) {
    return Corner{.position = out.positions[vertex],
                  .normal = out.normals[vertex],
                  .span = out.layerSpans[vertex],
                  .gap = gapAt(out.positions[vertex])};
  };
  for (const auto& [a, b, c] : std::span(former_).first(top.count / 3)) {
    const Vec3f corner = out.positions[a];
    findNear(guests, {.center = corner,
                      .radius = std::max(glm::distance(corner, out.positions[b]),
                                         glm::distance(corner, out.positions[c])) +
                                kCutMargin * finest_});
    if (near_.empty()) {
      out.addTriangle(a, b, c);
    } else {
      divide({cornerAt(a), cornerAt(b), cornerAt(c)}, out);
    }
  }
  const IndexRange cutTop{.start = top.start, .count = out.indexCount() - top.start};
  for (const auto& [a, b, c] : std::span(former_).subspan(top.count / 3)) out.addTriangle(a, b, c);
  return cutTop;
}

void Cutouts::findNear(std::span<const Guest> guests, const Sphere& place) {
  near_.clear();
  for (const Guest& guest : guests) {
    const Vec3 local = guest.pose.toLocal(place.center);
    const auto [center, radius] = guest.cavity->bounds();
    if (glm::distance(local, center) < radius + place.radius &&
        guest.cavity->distanceTo(local) < place.radius) {
      near_.push_back(guest);
    }
  }
}

float Cutouts::gapAt(const Vec3f& point) const {
  double least = kInfinity;
  for (const auto& [cavity, pose] : near_) {
    least = std::min(least, cavity->distanceTo(pose.toLocal(Vec3{point})));
  }
  return static_cast<float>(least) - kCutMargin * finest_;
}

Cutouts::Corner Cutouts::between(const Corner& from, const Corner& to, float share) const {
  const Vec3f position = glm::mix(from.position, to.position, share);
  return {.position = position,
          .normal = glm::normalize(glm::mix(from.normal, to.normal, share)),
          .span = {.bottom = glm::mix(from.span.bottom, to.span.bottom, share),
                   .top = glm::mix(from.span.top, to.span.top, share)},
          .gap = gapAt(position)};
}

Cutouts::Corner Cutouts::crossing(Corner outside, Corner inside) const {
  Corner found = between(outside, inside, outside.gap / (outside.gap - inside.gap));
  for (int pass = 0; pass < kMostHalvings && std::abs(found.gap) > 0.5F * kCutMargin * finest_;
       ++pass) {
    (found.gap < 0.0F ? inside : outside) = found;
    found = between(outside, inside, 0.5F);
  }
  return found;
}

void Cutouts::divide(const Piece& whole, RenderMesh& out) {
  waiting_.assign(1, whole);
  while (!waiting_.empty()) {
    Piece piece = waiting_.back();
    waiting_.pop_back();
    const std::array lengths{glm::distance(piece[0].position, piece[1].position),
                             glm::distance(piece[1].position, piece[2].position),
                             glm::distance(piece[2].position, piece[0].position)};
    const auto longest = std::ranges::max_element(lengths) - lengths.begin();
    std::ranges::rotate(piece, piece.begin() + longest);
    const auto [least, most] = std::minmax({piece[0].gap, piece[1].gap, piece[2].gap});
    if (!(lengths[longest] > finest_) ||
        std::max(least, -most) > kFurthestShare * lengths[longest]) {
      cutAcross(piece, out);
      continue;
    }
    const Corner middle = between(piece[0], piece[1], 0.5F);
    waiting_.push_back({piece[0], middle, piece[2]});
    waiting_.push_back({middle, piece[1], piece[2]});
  }
}

void Cutouts::cutAcross(Piece piece, RenderMesh& out) const {
  const auto isInside = [](const Corner& corner) { return corner.gap < 0.0F; };
  const auto insideCount = std::ranges::count_if(piece, isInside);
  if (insideCount == 0 || insideCount == 3) {
    add(piece, insideCount == 3, out);
    return;
  }
  // The corner that is alone on its side comes first.
  const bool isLoneInside = insideCount == 1;
  std::ranges::rotate(piece, std::ranges::find(piece, isLoneInside, isInside));
  const auto crossingTo = [&](const Corner& other) {
    return isLoneInside ? crossing(other, piece[0]) : crossing(piece[0], other);
  };
  const Corner first = crossingTo(piece[1]);
  const Corner second = crossingTo(piece[2]);
  add({piece[0], first, second}, isLoneInside, out);
  add({first, piece[1], piece[2]}, !isLoneInside, out);
  add({first, piece[2], second}, !isLoneInside, out);
}

void Cutouts::add(const Piece& piece, bool isCutout, RenderMesh& out) {
  const std::uint32_t first = out.vertexCount();
  for (const Corner& corner : piece) {
    out.addVertex(corner.position, corner.normal);
    out.layerSpans.extend(1).front() = corner.span;
  }
  VertexTraits traits = out.traits[first - 1];
  traits.thickness = isCutout ? VertexTraits::kCutout : 0.0F;
  out.traits.fillTo(out.vertexCount(), traits);
  out.tints.fillTo(out.vertexCount(), out.tints[first - 1]);
  out.addTriangle(first, first + 1, first + 2);
}

}  // namespace decant
