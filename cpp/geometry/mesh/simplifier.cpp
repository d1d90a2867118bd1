#include "geometry/mesh/simplifier.h"

#include <algorithm>
#include <utility>

#include "geometry/mesh/connectivity.h"
#include "geometry/mesh/min_queue.h"

namespace decant {
namespace {

// A rim decides what a vessel holds, so it counts for this much more than a wall.
constexpr double kRimWeight = 30.0;
// Even on a flat, a collapse counts as an error of this share of its length. That keeps triangles
// from becoming long and thin.
constexpr double kCostOfLength = 2e-3;
// A collapse may turn no triangle by more than 60°.
constexpr double kLeastTurnCosine = 0.5;

/// A weighted sum of squared distances from planes.
struct Quadric {
  Vec3 squares{0.0};
  Vec3 products{0.0};
  Vec3 linear{0.0};
  double constant = 0.0;
  double weight = 0.0;

  [[nodiscard]] static Quadric of(const Vec3& n, const Vec3& point, double weight) {
    const double offset = -glm::dot(n, point);
    return {.squares = weight * n * n,
            .products = weight * n * Vec3{n.y, n.z, n.x},
            .linear = weight * offset * n,
            .constant = weight * offset * offset,
            .weight = weight};
  }

  Quadric& operator+=(const Quadric& other) {
    squares += other.squares;
    products += other.products;
    linear += other.linear;
    constant += other.constant;
    weight += other.weight;
    return *this;
  }

  [[nodiscard]] double meanAt(const Vec3& p) const {
    const double sum =
        glm::dot(p, squares * p + 2.0 * (products * Vec3{p.y, p.z, p.x} + linear)) + constant;
    return weight > 0.0 ? std::max(sum, 0.0) / weight : 0.0;
  }
};

[[gnu::always_inline]] inline bool hasVertex(const Triangle& triangle, std::uint32_t vertex) {
  return triangle[0] == vertex || triangle[1] == vertex || triangle[2] == vertex;
}

class Simplifier {
 public:
  explicit Simplifier(TriangleMesh& mesh)
      : mesh_(mesh),
        origin_(mesh.points.front()),
        vertices_(mesh.points.size()),
        nextCorner_(std::size_t{3} * mesh.size()),
        count_(mesh.size()) {}

  Task<> reduceTo(std::size_t mostTriangles) {
    co_await forEach(mesh_.size(), [this](std::uint32_t t) { addTriangle(t); });
    for (const std::uint32_t corner : openCorners(mesh_)) pinToRim(Edge(mesh_, corner));

    // A vertex's cost seldom falls, so it is brought up to date only as it reaches the front. At
    // first each is taken to cost nothing.
    MinQueue queue;
    std::uint32_t unseen = 0;
    co_await repeatWhile(
        [&] {
          const bool isFirstLook = unseen < vertices_.size();
          if (count_ <= mostTriangles || (!isFirstLook && queue.empty())) return false;
          const auto [listedCost, vertex] =
              isFirstLook ? MinQueue::Entry{.index = unseen++} : queue.pop();
          gatherFan(vertex);
          const Collapse best = cheapestCollapse(vertex, listedCost);
          if (best.onto == kNoIndex) return true;
          if (best.cost > listedCost) {
            queue.push(best.cost, vertex);
          } else {
            collapse(vertex, best.onto);
          }
          return true;
        },
        8 * kHeavyStride);
  }

 private:
  struct Vertex {
    Quadric quadric;
    std::uint32_t firstCorner = kNoIndex;
    bool isOnRim = false;
  };

  struct Collapse {
    std::uint32_t onto = kNoIndex;
    double cost = kInfinity;
  };

  static Vec3 unitOf(const Vec3& v) { return v == Vec3{0.0} ? v : glm::normalize(v); }
  [[nodiscard]] Vec3 local(std::uint32_t vertex) const { return mesh_.points[vertex] - origin_; }
  [[nodiscard]] bool isGone(std::uint32_t corner) const {
    return mesh_.triangles[corner / 3][0] == mesh_.triangles[corner / 3][1];
  }

  void addTriangle(std::uint32_t t) {
    const Vec3 area = areaOf(mesh_.corners(t));
    const Vec3 normal = unitOf(area);
    const double weight = glm::length(area);
    for (std::uint32_t k = 0; k < 3; ++k) {
      const std::uint32_t vertex = mesh_.triangles[t][k];
      nextCorner_[3 * t + k] = std::exchange(vertices_[vertex].firstCorner, 3 * t + k);
      vertices_[vertex].quadric += Quadric::of(normal, local(vertex), weight);
    }
  }

  void pinToRim(const Edge& edge) {
    const Vec3 along = local(edge.to) - local(edge.from);
    const PlaneBasis basis = basisAcross(directionOr(along, kUnitY));
    for (const std::uint32_t end : {edge.from, edge.to}) {
      vertices_[end].isOnRim = true;
      for (const Vec3& normal : {basis.u, basis.v}) {
        vertices_[end].quadric += Quadric::of(normal, local(end), glm::dot(along, along));
      }
    }
  }

  /// Lists the corners at a vertex, and unlinks those that are gone.
  void gatherFan(std::uint32_t vertex) {
    fan_.clear();
    for (std::uint32_t* link = &vertices_[vertex].firstCorner; *link != kNoIndex;) {
      if (isGone(*link)) {
        *link = nextCorner_[*link];
      } else {
        fan_.push_back(*link);
        link = &nextCorner_[*link];
      }
    }
  }

  /// The cheapest collapse of a vertex onto a neighbour. Checking that one is allowed is slow, so a
  /// collapse that costs more than `dueCost` is returned unchecked. It goes back in the queue, and
  /// is checked when its turn comes.
  Collapse cheapestCollapse(std::uint32_t vertex, double dueCost) {
    const Vertex& self = vertices_[vertex];
    options_.clear();
    const auto offer = [&](std::uint32_t onto) {
      if (self.isOnRim && !vertices_[onto].isOnRim) return;
      const Vec3 move = local(onto) - local(vertex);
      const double error = self.quadric.meanAt(local(onto)) * (self.isOnRim ? kRimWeight : 1.0);
      options_.push_back(
          {.onto = onto, .cost = error + square(kCostOfLength) * glm::dot(move, move)});
    };
    for (const std::uint32_t corner : fan_) {
      offer(Edge(mesh_, corner).to);
      if (self.isOnRim) offer(Edge(mesh_, corner).opposite);
    }
    while (!options_.empty()) {
      const auto best = std::ranges::min_element(options_, {}, &Collapse::cost);
      if (best->cost > dueCost || isAllowed(vertex, best->onto)) return *best;
      *best = options_.back();
      options_.pop_back();
    }
    return {};
  }

  [[nodiscard]] bool isAllowed(std::uint32_t vertex, std::uint32_t onto) const {
    // The vertices across the edge, which are all the neighbours that its ends may share.
    std::array<std::uint32_t, 2> wings{onto, onto};
    std::size_t wingCount = 0;
    for (const std::uint32_t corner : fan_) {
      const Edge edge(mesh_, corner);
      if (edge.to == onto || edge.opposite == onto) {
        wings[wingCount++ % 2] = edge.to == onto ? edge.opposite : edge.to;
        continue;
      }
      const Vec3 before = areaOf({local(vertex), local(edge.to), local(edge.opposite)});
      const Vec3 after = areaOf({local(onto), local(edge.to), local(edge.opposite)});
      const double least = kLeastTurnCosine * glm::length(before) * glm::length(after);
      if (glm::dot(before, after) <= least && before != Vec3{0.0}) return false;
    }
    if (wingCount != (vertices_[vertex].isOnRim ? 1U : 2U)) return false;

    const auto isShared = [&](std::uint32_t other) {
      return other != vertex && other != wings[0] && other != wings[1] &&
             std::ranges::any_of(fan_, [&](std::uint32_t corner) {
               return hasVertex(mesh_.triangles[corner / 3], other);
             });
    };
    for (std::uint32_t c = vertices_[onto].firstCorner; c != kNoIndex; c = nextCorner_[c]) {
      const Edge edge(mesh_, c);
      if (!isGone(c) && (isShared(edge.to) || isShared(edge.opposite))) return false;
    }
    return true;
  }

  void collapse(std::uint32_t vertex, std::uint32_t onto) {
    Vertex& kept = vertices_[onto];
    kept.quadric += vertices_[vertex].quadric;
    vertices_[vertex].firstCorner = kNoIndex;
    for (const std::uint32_t corner : fan_) {
      Triangle& triangle = mesh_.triangles[corner / 3];
      if (hasVertex(triangle, onto)) {
        mesh_.discard(corner / 3);
        --count_;
      } else {
        triangle[corner % 3] = onto;
        nextCorner_[corner] = std::exchange(kept.firstCorner, corner);
      }
    }
  }

  TriangleMesh& mesh_;
  Vec3 origin_;  ///< Quadrics are about it, so that they stay accurate far from the model's own.
  std::vector<Vertex> vertices_;
  std::vector<std::uint32_t> nextCorner_;  ///< Links the corners at each vertex.
  std::size_t count_;
  std::vector<std::uint32_t> fan_;
  std::vector<Collapse> options_;
};

}  // namespace

Task<TriangleMesh> simplified(TriangleMesh mesh, std::size_t mostTriangles) {
  if (mesh.size() <= mostTriangles) co_return mesh;
  co_await Simplifier(mesh).reduceTo(mostTriangles);
  mesh.compact();
  co_return mesh;
}

}  // namespace decant
