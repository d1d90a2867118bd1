#include "geometry/pouring_lip.h"

namespace decant {
namespace {

// A point of a rim is a tip if it stands out this much further than the rim does on average.
constexpr double kLeastTipRatio = 1.12;

bool isOpenAndUp(const Mouth& mouth, bool closed) {
  return !(closed && mouth.hasLid) && mouth.normal.y > -0.5;
}

}  // namespace

PouringLip pouringLipOf(const Shape& shape, bool closed) {
  PouringLip lip{.mouth = inletOf(shape, closed)};
  const auto levelDistance = [](const Vec3& a, const Vec3& b) {
    return glm::length(alongPlane(a - b, kUnitY));
  };
  // The middle of the rim that it is filled through, which a spout does not pull aside.
  const Vec3 middle = shape.mouths()[inletOf(shape, false)].center;
  const auto outOf = [&](std::size_t mouth) {
    return levelDistance(shape.mouths()[mouth].center, middle);
  };
  for (std::size_t mouth = 0; mouth < shape.mouths().size(); ++mouth) {
    if (isOpenAndUp(shape.mouths()[mouth], closed) && outOf(mouth) > outOf(lip.mouth))
      lip.mouth = mouth;
  }

  const Mouth& mouth = shape.mouths()[lip.mouth];
  Vec3 tip = middle;
  double mean = 0.0;
  for (const RimEdge& edge : wholeRim(shape, lip.mouth)) {
    if (levelDistance(edge.from, middle) > levelDistance(tip, middle)) tip = edge.from;
    mean += levelDistance(edge.middle(), mouth.center) * edge.length() / mouth.perimeter;
  }
  if (levelDistance(tip, middle) > kLeastTipRatio * mean) lip.tip = tip;
  return lip;
}

std::size_t inletOf(const Shape& shape, bool closed) {
  for (std::size_t mouth = 0; mouth < shape.mouths().size(); ++mouth) {
    if (isOpenAndUp(shape.mouths()[mouth], closed)) return mouth;
  }
  return 0;
}

std::vector<RimEdge> wholeRim(const Shape& shape, std::size_t mouth) {
  const Range heights = shape.heightsAlong(kUnitY);
  std::vector<RimEdge> edges;
  shape.rimBelow(mouth, {.height = heights.high + heights.size()}, edges);
  return edges;
}

}  // namespace decant
