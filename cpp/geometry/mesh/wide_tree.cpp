#include "geometry/mesh/wide_tree.h"

#include <limits>

namespace decant {
namespace {

static_assert(BoxTree::kLeafSize <= kLaneCount);

// A triangle that is narrower than this share of its length has no plane to be trusted.
constexpr double kThinnestTriangle = 1e-8;

}  // namespace

[[clang::minsize]] Task<WideTree> WideTree::over(const TriangleMesh& mesh, const BoxTree& tree,
                                                 Sphere bounds) {
  WideTree wide;
  wide.bounds_ = bounds;
  if (!tree.nodes().empty()) {
    const Box<Vec3>& box = tree.nodes().front().box;
    wide.box_ = {.low = box.low - kSlack * bounds.radius,
                 .high = box.high + kSlack * bounds.radius};
  }
  wide.leaves_.reserve(tree.nodes().size() / 2 + 1);
  wide.branches_.reserve(tree.nodes().size() / 4 + 1);
  std::vector<Bud> buds(tree.nodes().empty() ? 0 : 1);
  co_await repeatWhile(
      [&] {
        if (!buds.empty()) wide.addBranch(mesh, tree, buds);
        return !buds.empty();
      },
      kLightStride / 16);
  co_return wide;
}

void WideTree::addBranch(const TriangleMesh& mesh, const BoxTree& tree, std::vector<Bud>& buds) {
  const Bud bud = buds.back();
  buds.pop_back();
  const std::span<const BoxTree::Node> nodes = tree.nodes();
  std::array<std::uint32_t, kLaneCount> parts{bud.node};
  std::size_t count = 1;
  while (count < kLaneCount) {
    const auto sizeOf = [nodes](std::uint32_t part) { return nodes[part].count; };
    std::uint32_t& largest = *std::ranges::max_element(std::span(parts).first(count), {}, sizeOf);
    if (nodes[largest].isLeaf()) break;
    parts[count++] = nodes[++largest].next;
  }

  const auto at = static_cast<std::uint32_t>(branches_.size());
  if (at > 0) branches_[bud.parent].children[bud.lane] = at;
  Branch& branch = branches_.emplace_back();
  std::array<Vec3f, kLaneCount> lows{};
  std::array<Vec3f, kLaneCount> highs{};
  for (std::size_t lane = 0; lane < kLaneCount; ++lane) {
    const Box<Vec3> box = lane < count ? nodes[parts[lane]].box : Box<Vec3>{};
    lows[lane] = box.low - bounds_.center;
    highs[lane] = box.high - bounds_.center;
    if (lane >= count) continue;
    const BoxTree::Node& part = nodes[parts[lane]];
    if (part.isLeaf()) {
      branch.children[lane] = addLeaf(mesh, tree.itemsOf(part));
    } else {
      buds.push_back({.node = parts[lane], .parent = at, .lane = lane});
    }
  }
  branch.low = Vec3x4::of(lows);
  branch.high = Vec3x4::of(highs);
}

std::uint32_t WideTree::addLeaf(const TriangleMesh& mesh,
                                std::span<const std::uint32_t> triangles) {
  // The three sides and then the face, each in four lanes. A plane of zeros passes every point.
  std::array<std::array<Vec3f, kLaneCount>, 4> normals{};
  std::array<std::array<float, kLaneCount>, 4> offsets{};
  Leaf& leaf = leaves_.emplace_back();
  for (std::size_t lane = 0; lane < triangles.size(); ++lane) {
    leaf.triangles[lane] = triangles[lane];
    const Corners corners = mesh.corners(triangles[lane]);
    const Corners edges{corners[1] - corners[0], corners[2] - corners[1], corners[0] - corners[2]};
    const Vec3 lengths{glm::length(edges[0]), glm::length(edges[1]), glm::length(edges[2])};
    const Vec3 across = glm::cross(edges[0], edges[1]);
    const double twiceArea = glm::length(across);
    if (!(twiceArea > kThinnestTriangle * square(greatestOf(lengths)))) continue;
    const Vec3 face = across * (1.0 / twiceArea);
    for (int plane = 0; plane < 4; ++plane) {
      const Vec3 normal =
          plane < 3 ? glm::cross(edges[plane], face) * (1.0 / lengths[plane]) : face;
      normals[plane][lane] = normal;
      offsets[plane][lane] =
          static_cast<float>(glm::dot(normal, corners[plane % 3] - bounds_.center));
    }
  }
  for (std::size_t lane = triangles.size(); lane < kLaneCount; ++lane) {
    offsets[0][lane] = -std::numeric_limits<float>::infinity();
  }
  for (std::size_t plane = 0; plane < 4; ++plane) {
    (plane < 3 ? leaf.sides[plane] : leaf.face) = {.normal = Vec3x4::of(normals[plane]),
                                                   .offset = Float4::load(offsets[plane].data())};
  }
  return kFirstLeaf + static_cast<std::uint32_t>(leaves_.size() - 1);
}

WideTree::Path::Path(const Vec3f& from, const Vec3f& to, double radius) {
  const Vec3f way = to - from;
  const Vec3f sizes = glm::abs(from) + glm::abs(to);
  const auto slack = static_cast<float>(kSlack * (radius + sizes.x + sizes.y + sizes.z));
  const Float4 lanes{way.x, way.y, way.z, 1.0F};
  const Float4 inverse = 1.0F / select(abs(lanes) > 1e-20F, lanes, 1e-20F);
  slack_ = slack;
  from_ = Vec3x4::all(from);
  way_ = Vec3x4::all(way);
  fromAbove_ = Vec3x4::all(from + slack);
  fromBelow_ = Vec3x4::all(from - slack);
  perLength_ = {.x = inverse[0], .y = inverse[1], .z = inverse[2]};
}

unsigned WideTree::Path::crossedIn(const Leaf& leaf) const {
  const Float4 start = leaf.face.heightOf(from_);
  const Float4 rise = dot(leaf.face.normal, way_);
  Float4::Mask passes =
      (min(start, start + rise) <= slack_) & (max(start, start + rise) >= -slack_);
  if (!Float4::any(passes)) return 0;

  // The part of the path that is within the slack of the plane must not be wholly beyond an edge.
  const Float4 perRise = 1.0F / select(abs(rise) > 1e-20F, rise, 1e-20F);
  const Vec3x4 first = from_ + way_ * clamp((-slack_ - start) * perRise, 0.0F, 1.0F);
  const Vec3x4 last = from_ + way_ * clamp((slack_ - start) * perRise, 0.0F, 1.0F);
  for (const Planes& side : leaf.sides) {
    passes &= min(side.heightOf(first), side.heightOf(last)) <= slack_;
  }
  return Float4::bitsOf(passes);
}

}  // namespace decant
