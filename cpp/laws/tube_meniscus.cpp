#include "laws/tube_meniscus.h"

#include <algorithm>
#include <cmath>

namespace decant {
namespace {

// The shot starts where the slope is e⁻⁷ of the wall's. Inside that the equation is linear, and
// its solution is I₀. This is what lets one method serve a capillary and a lake.
constexpr double kSlopeFoldings = 7.0;
constexpr double kLeastAngle = 1e-12;
// In capillary lengths. Wider than this, the wall is as good as flat.
constexpr double kWidest = 1e8;

/// The modified Bessel function of order 0 or 1, times e⁻ˣ.
double fadedBessel(int order, double x) {
  if (x > 40.0) {
    const double m = 4.0 * order;
    const double series = 1.0 - (m - 1.0) / (8.0 * x) * (1.0 - (m - 9.0) / (16.0 * x));
    return series / std::sqrt(2.0 * kPi * x);
  }
  double term = order == 0 ? 1.0 : 0.5 * x;
  double sum = term;
  for (int k = 1; term > 1e-17 * sum; ++k) {
    term *= 0.25 * square(x) / (k * (k + order));
    sum += term;
  }
  return sum * std::exp(-x);
}

}  // namespace

double capillaryLength(const Medium& medium, double gravity) {
  return std::sqrt(medium.surfaceTension / (medium.density * gravity));
}

double jurinHeight(const Medium& medium, double radius, double gravity) {
  return 2.0 * square(capillaryLength(medium, gravity)) * std::cos(medium.contactAngle) / radius;
}

TubeMeniscus::TubeMeniscus(const Medium& medium, double radius, double gravity)
    : TubeMeniscus(radius, capillaryLength(medium, gravity), 0.5 * kPi - medium.contactAngle) {}

TubeMeniscus::TubeMeniscus(double radius, double capillaryLength, double wallAngle)
    : unit_(std::max(capillaryLength, radius / kWidest)), radius_(radius / unit_) {
  if (capillaryLength <= 0.0 || std::abs(wallAngle) < kLeastAngle) return;
  sign_ = std::copysign(1.0, wallAngle);
  for (std::size_t i = 0; i < slopes_.size(); ++i) {
    const double share = static_cast<double>(i) / (2.0 * kSteps);
    const double angle = std::abs(wallAngle) * std::exp(kSlopeFoldings * (share - 1.0));
    slopes_[i] = {.angle = angle, .sine = std::sin(angle), .cosine = std::cos(angle)};
  }

  // False position in logarithms, with the Illinois rule to keep both ends moving.
  const auto shot = [this](double logStart) {
    shootFrom(std::exp(logStart));
    return Vec2{logStart, std::log(curve_.back().x / radius_)};
  };
  Vec2 kept = shot(std::log(radius_) - kSlopeFoldings - 1.0);
  Vec2 latest = shot(std::log(radius_));
  for (int i = 0; i < 60 && std::abs(latest.y) > 1e-13; ++i) {
    const Vec2 next = shot((kept.x * latest.y - latest.x * kept.y) / (latest.y - kept.y));
    kept = next.y * latest.y < 0.0 ? latest : Vec2{kept.x, 0.5 * kept.y};
    latest = next;
  }
}

void TubeMeniscus::shootFrom(double start) {
  // Runge-Kutta in the logarithm of the slope angle ψ, with dψ/ds = z - sin ψ/r.
  const auto change = [this](std::size_t at, const Vec2& point) {
    const Slope& slope = slopes_[at];
    const double arc = slope.angle / (point.y - slope.sine / point.x);
    return Vec2{slope.cosine, slope.sine} * (arc * kSlopeFoldings / kSteps);
  };
  curve_[0] = {start, slopes_[0].angle * fadedBessel(0, start) / fadedBessel(1, start)};
  for (std::size_t i = 0; i < kSteps; ++i) {
    const Vec2 a = change(2 * i, curve_[i]);
    const Vec2 b = change(2 * i + 1, curve_[i] + 0.5 * a);
    const Vec2 c = change(2 * i + 1, curve_[i] + 0.5 * b);
    const Vec2 d = change(2 * i + 2, curve_[i] + c);
    curve_[i + 1] = curve_[i] + (a + 2.0 * (b + c) + d) / 6.0;
  }
}

double TubeMeniscus::heightAt(double r) const {
  if (sign_ == 0.0) return 0.0;
  const double x = r / unit_;
  const Vec2 start = curve_.front();
  if (x <= start.x) {
    return sign_ * unit_ * start.y * std::exp(x - start.x) * fadedBessel(0, x) /
           fadedBessel(0, start.x);
  }
  if (x >= std::min(radius_, curve_.back().x)) return sign_ * unit_ * curve_.back().y;

  // Each step is taken as an arc of a circle, along which the sine is linear in the radius.
  std::size_t i = 0;
  while (curve_[i + 1].x < x) ++i;
  const Slope& from = slopes_[2 * i];
  const Slope& to = slopes_[2 * i + 2];
  const double share = (x - curve_[i].x) / (curve_[i + 1].x - curve_[i].x);
  const auto chordTo = [&from](double sine) {
    return (from.sine + sine) / (from.cosine + std::sqrt(1.0 - square(sine)));
  };
  const double climbed = share * chordTo(std::lerp(from.sine, to.sine, share)) / chordTo(to.sine);
  return sign_ * unit_ * std::lerp(curve_[i].y, curve_[i + 1].y, climbed);
}

}  // namespace decant
