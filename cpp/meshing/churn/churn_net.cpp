#include "meshing/churn/churn_net.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace decant {
namespace {

constexpr std::size_t kOnWall = 0;
constexpr std::size_t kOnSurface = 1;
// In spacings: how far inside the wall a vertex is kept, and how far it may be moved at a time.
constexpr float kWallInset = 0.02F;
constexpr float kFarthestNudge = 0.7F;

/// The step of Newton's method towards where a sample's value is 0, along `way`.
Float4 stepToZero(const Float4& sample, const Float4& way, float farthest) {
  const float length = std::sqrt(squaredLength(way)) + 1e-9F;
  const float slope = (sample * way).sum() / length;
  if (slope < 1e-3F) return {};
  return way * (std::clamp(-sample[3] / slope, -farthest, farthest) / length);
}

Float4 gradientOf(const Float4& sample) { return sample * Float4{1.0F, 1.0F, 1.0F, 0.0F}; }

}  // namespace

IndexRange ChurnNet::wrap(const ChurnField& field, const Voxels& cavity, RenderMesh& out) {
  findFaces(field);
  const Voxels& liquid = field.liquid();
  for (Knot& knot : knots_) {
    knotIn_[knot.cell] = 0;
    const Vec3f place = placeOf(knot, liquid, cavity);
    for (const std::size_t side : {kOnWall, kOnSurface}) {
      if (!knot.isOn[side]) continue;
      knot.vertices[side] =
          out.addVertex(place, (side == kOnWall ? cavity : liquid).normalAt(place));
      // How deep it is, for now.
      const float depth = knot.isOn[kOnSurface] ? 0.0F : std::max(-liquid.valueAt(place), 0.0F);
      out.layerSpans.extend(1).front() = {.top = side == kOnWall ? depth + 1e-5F : 0.0F};
    }
  }
  IndexRange top;
  for (const std::size_t side : {kOnWall, kOnSurface}) {
    top.start = out.indexCount();
    for (const Face& face : faces_[side]) {
      Face ring;
      for (std::size_t i = 0; i < ring.size(); ++i) ring[i] = knots_[face[i]].vertices[side];
      const auto across = [&](std::size_t i) {
        const Vec3f diagonal = out.positions[ring[i]] - out.positions[ring[i + 2]];
        return glm::dot(diagonal, diagonal);
      };
      if (across(1) < across(0)) std::ranges::rotate(ring, ring.begin() + 1);
      out.addTriangle(ring[0], ring[1], ring[2]);
      out.addTriangle(ring[2], ring[3], ring[0]);
    }
  }
  top.count = out.indexCount() - top.start;
  return top;
}

void ChurnNet::findFaces(const ChurnField& field) {
  const Voxels& liquid = field.liquid();
  const Index size = liquid.size();
  const std::array strides = liquid.strides();
  using Eight = std::uint64_t;
  isWet_.assign(size + strides[2] + sizeof(Eight), 0);
  knotIn_.resize(size);
  for (Index i = 0; i < size; ++i)
    isWet_[i] = std::max(liquid.values[i], field.cavity()[i]) < 0.0F ? 1 : 0;

  knots_.clear();
  for (Buffer<Face>& faces : faces_) faces.clear();
  const auto eightAt = [this](Index i) {
    Eight flags = 0;
    std::memcpy(&flags, &isWet_[i], sizeof(Eight));
    return flags;
  };
  // The nodes at the lattice's edge are all outside the cavity, so no cut edge wraps round.
  for (Index first = 0; first < size; first += sizeof(Eight)) {
    for (int axis = 0; axis < 3; ++axis) {
      for (Eight cut = eightAt(first) ^ eightAt(first + strides[axis]); cut != 0; cut &= cut - 1) {
        const Index i = first + std::countr_zero(cut) / 8;
        addFace(field, i, {i % strides[1], i % strides[2] / strides[1], i / strides[2]}, axis);
      }
    }
  }
}

void ChurnNet::addFace(const ChurnField& field, Index i, const Cell& node, int axis) {
  const Voxels& liquid = field.liquid();
  const std::array strides = liquid.strides();
  const bool leaves = isWet_[i] != 0;
  const Index wet = leaves ? i : i + strides[axis];
  const Index dry = leaves ? i + strides[axis] : i;
  const auto cutOf = [&](const Field& values) {
    return values[dry] >= 0.0F ? values[wet] / (values[wet] - values[dry]) : 2.0F;
  };
  const float toWall = cutOf(field.cavity());
  const float toSurface = cutOf(liquid.values);
  const std::size_t side = toWall <= toSurface ? kOnWall : kOnSurface;
  const float share = std::min(toWall, toSurface);
  Vec3f point = liquid.pointAt(node);
  point[axis] += (leaves ? share : 1.0F - share) * liquid.spacing;

  const Index u = strides[(axis + (leaves ? 1 : 2)) % 3];
  const Index v = strides[(axis + (leaves ? 2 : 1)) % 3];
  auto* corner = faces_[side].extend(1).front().data();
  for (const Index cell : {i - u - v, i - v, i, i - u}) {
    if (knotIn_[cell] == 0) {
      knots_.extend(1).front() = {.cell = cell};
      knotIn_[cell] = static_cast<std::uint32_t>(knots_.size());
    }
    Knot& knot = knots_.begin()[*corner++ = knotIn_[cell] - 1];
    knot.cuts += toLanes(point, 1.0F);
    knot.isOn[side] = true;
  }
}

Vec3f ChurnNet::placeOf(const Knot& knot, const Voxels& liquid, const Voxels& cavity) {
  const float farthest = kFarthestNudge * liquid.spacing;
  const Float4 inset{0.0F, 0.0F, 0.0F, kWallInset * liquid.spacing};
  Float4 place = gradientOf(knot.cuts / knot.cuts[3]);
  Float4 wall = cavity.sampleAt(place) + inset;
  if (knot.isOn[kOnSurface]) {
    const Float4 surface = liquid.sampleAt(place);
    Float4 way = gradientOf(surface);
    if (knot.isOn[kOnWall]) {
      // It goes to the wall, and then along that to the surface.
      const Float4 out = gradientOf(wall);
      place += stepToZero(wall, out, farthest);
      way -= out * ((way * out).sum() / (squaredLength(out) + 1e-9F));
    }
    place += stepToZero(knot.isOn[kOnWall] ? liquid.sampleAt(place) : surface, way, farthest);
    wall = cavity.sampleAt(place) + inset;
  }
  if (knot.isOn[kOnWall] || wall[3] > 0.0F)
    place += stepToZero(wall, gradientOf(wall), 2.0F * farthest);
  return toVector(place);
}

}  // namespace decant
