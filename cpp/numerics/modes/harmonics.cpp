#include "numerics/modes/harmonics.h"

#include <cmath>
#include <span>

namespace decant {
namespace {

using Complex = glm::vec2;

constexpr int kDegree = 4;
// At the highest degree, those that go round more often than this add little.
constexpr int kHighestOrder = 2;
constexpr std::size_t kPoleCount = 4;
constexpr float kPoleHeight = 0.8F;

void findPolynomials(const Vec3f& point, std::span<Vec4f> harmonics) {
  // The regular solid harmonics S(l, m), which are zero for m > l.
  std::array<std::array<Complex, kDegree + 2>, kDegree + 1> solid{};
  solid[0][0] = {1.0F, 0.0F};
  const float squared = glm::dot(point, point);

  std::size_t count = 0;
#pragma GCC unroll 4
  for (int l = 1; l <= kDegree; ++l) {
    const auto& lower = solid[l - 1];
#pragma GCC unroll 5
    for (int m = 0; m <= (l < kDegree ? l : kHighestOrder); ++m) {
      Complex& value = solid[l][m];
      const Complex a = m > 0 ? lower[m - 1] : Complex{-lower[1].x, lower[1].y};
      const Complex b = lower[m + 1];
      if (m == l) {
        value = Complex{point.x * a.x - point.y * a.y, point.x * a.y + point.y * a.x} *
                (0.5F / static_cast<float>(l));
      } else {
        const Complex twoLower = l > 1 ? solid[l - 2][m] : Complex{0.0F};
        value = (static_cast<float>(2 * l - 1) * point.z * lower[m] - squared * twoLower) *
                (1.0F / static_cast<float>(l * l - m * m));
      }
      harmonics[count++] = {0.5F * (a.x - b.x), -0.5F * (a.y + b.y), lower[m].x, value.x};
      if (m > 0) harmonics[count++] = {0.5F * (a.y - b.y), 0.5F * (a.x + b.x), lower[m].y, value.y};
    }
  }
}

void findPoles(const Vec3f& point, std::span<Vec4f> harmonics) {
  const float inverse = 1.0F / std::sqrt(glm::dot(point, point));
  const float cubed = inverse * inverse * inverse;
  for (int axis = 0; axis < 3; ++axis) {
    Vec3f gradient = point * (-3.0F * point[axis] * cubed * inverse * inverse);
    gradient[axis] += cubed;
    harmonics[axis] = {gradient, point[axis] * cubed};
  }
  harmonics[3] = {-point * cubed, inverse};
}

}  // namespace

std::array<Vec4f, kHarmonicCount> harmonicsAt(const Vec3f& point, float sink) {
  std::array<Vec4f, kHarmonicCount> harmonics;
  findPolynomials({point.x, point.y, point.z + sink}, harmonics);
  findPoles({point.x, point.y, point.z - kPoleHeight}, std::span(harmonics).last(kPoleCount));
  return harmonics;
}

}  // namespace decant
