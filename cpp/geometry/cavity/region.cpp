#include "geometry/cavity/region.h"

#include <utility>

#include "geometry/mesh/connectivity.h"

namespace decant {

std::vector<Region::Border> Region::borders() {
  for (; sidesSearched_ < sides_.size(); ++sidesSearched_) {
    for (std::uint32_t k = 0; k < 3; ++k) bordering_.push_back(3 * sides_[sidesSearched_] + k);
  }
  std::erase_if(bordering_, [this](std::uint32_t half) { return !endsAt(half); });

  // A side's entry in `members_` has a spare bit for each of its half-edges, to mark it as traced.
  const auto markOf = [](std::uint32_t half) {
    return static_cast<std::uint8_t>(2U << (half % 3));
  };
  std::vector<Border> found;
  for (const std::uint32_t first : bordering_) {
    Border border;
    for (std::uint32_t half = first; (members_[half / 3] & markOf(half)) == 0;) {
      members_[half / 3] |= markOf(half);
      border.push_back(half);
      half = Skin::next(half);
      while (!endsAt(half)) half = skin_->turn(half);
    }
    if (!border.empty()) found.push_back(std::move(border));
  }
  for (const std::uint32_t half : bordering_) members_[half / 3] = 1;
  return found;
}

TriangleMesh Region::lining() const {
  // Where the region touches itself at a node, each fan gets a vertex of its own.
  Groups fans(std::size_t{3} * skin_->sideCount());
  for (const std::uint32_t side : sides_) {
    for (std::uint32_t half = 3 * side; half < 3 * side + 3; ++half) {
      if (!endsAt(half)) fans.join(half, skin_->turn(half));
    }
  }
  TriangleMesh mesh;
  std::vector<std::uint32_t> vertices(std::size_t{3} * skin_->sideCount(), kNoIndex);
  const auto vertexAt = [&](std::uint32_t half) {
    std::uint32_t& vertex = vertices[fans.nameOf(half)];
    if (vertex == kNoIndex) vertex = mesh.addPoint(skin_->point(half));
    return vertex;
  };
  for (const std::uint32_t side : sides_) {
    mesh.triangles.push_back({vertexAt(3 * side), vertexAt(3 * side + 2), vertexAt(3 * side + 1)});
  }
  return mesh;
}

}  // namespace decant
