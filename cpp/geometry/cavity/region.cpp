#include "geometry/cavity/region.h"

#include <utility>

namespace decant {

Task<> Region::spread(std::vector<std::uint32_t> halves,
                      std::function<bool(std::uint32_t)> crosses) {
  co_await repeatWhile([&] {
    if (halves.empty()) return false;
    const std::uint32_t half = halves.back();
    halves.pop_back();
    const std::uint32_t twin = skin_->twin(half);
    if (has(twin / 3) || skin_->isOpen(half) || !crosses(half)) return true;
    add(twin / 3);
    halves.push_back(Skin::next(twin));
    halves.push_back(Skin::next(Skin::next(twin)));
    return true;
  });
}

std::vector<Region::Border> Region::borders() {
  std::erase_if(bordering_, [this](std::uint32_t half) { return !endsAt(half); });
  for (; sidesSearched_ < sides_.size(); ++sidesSearched_) {
    const std::uint32_t first = 3 * sides_[sidesSearched_];
    for (std::uint32_t half = first; half < first + 3; ++half) {
      if (endsAt(half)) bordering_.push_back(half);
    }
  }

  std::vector<Border> found;
  for (const std::uint32_t first : bordering_) {
    Border border;
    for (std::uint32_t half = first; isTraced_[half] == 0;) {
      isTraced_[half] = 1;
      border.push_back(half);
      half = Skin::next(half);
      while (!endsAt(half)) half = skin_->turn(half);
    }
    if (!border.empty()) found.push_back(std::move(border));
  }
  for (const std::uint32_t half : bordering_) isTraced_[half] = 0;
  return found;
}

Task<TriangleMesh> Region::lining() const {
  TriangleMesh mesh;
  mesh.triangles.reserve(sides_.size());
  std::vector<std::uint32_t> vertices;
  co_await lengthen(vertices, std::size_t{3} * skin_->sideCount(), kNoIndex);
  const auto vertexAt = [&](std::uint32_t first) {
    if (vertices[first] != kNoIndex) return vertices[first];
    // Where the region touches itself at a node, each fan gets a vertex of its own. So this goes
    // round only as far as the region does, one way and then the other.
    const std::uint32_t vertex = vertices[first] = mesh.addPoint(skin_->point(first));
    for (std::uint32_t half = first; !endsAt(half);) {
      half = skin_->turn(half);
      if (half == first) return vertex;
      vertices[half] = vertex;
    }
    for (std::uint32_t half = first; !endsAt(Skin::next(Skin::next(half)));) {
      half = skin_->twin(Skin::next(Skin::next(half)));
      vertices[half] = vertex;
    }
    return vertex;
  };
  co_await forEach(sides_.size(), [&](std::uint32_t i) {
    const std::uint32_t half = 3 * sides_[i];
    mesh.triangles.push_back({vertexAt(half), vertexAt(half + 2), vertexAt(half + 1)});
  });
  co_return mesh;
}

}  // namespace decant
