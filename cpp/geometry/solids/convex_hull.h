#pragma once

#include <cstddef>
#include <span>

#include "geometry/mesh/triangle_mesh.h"

namespace decant {

/// The convex hull of some points, by Quickhull (Barber, Dobkin and Huhdanpaa 1996). Its triangles
/// face out. The furthest point is always added next, so one that is cut short at `mostCorners` is
/// still a good fit. It is empty if the points lie in one plane.
Task<TriangleMesh> convexHullOf(std::span<const Vec3> points, std::size_t mostCorners);

}  // namespace decant
