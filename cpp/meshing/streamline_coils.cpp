// The part of Streamline that coils a thick thread onto its pile.

#include <algorithm>
#include <cmath>

#include "meshing/streamline.h"

namespace decant {
namespace {

constexpr int kHeapSections = 9;
constexpr int kSectionsInTail = 8;
constexpr int kSectionsInTurn = 12;
// So many turns lie on the heap before they have run together.
constexpr int kTurns = 3;
// Coils settle into one another to this share of their thickness, and swell as they do.
constexpr double kSettling = 0.75;

}  // namespace

std::span<const StreamSection> Streamline::heap(const PlacedPile& placed, Dyes dyes) {
  const Pile& pile = *placed.pile;
  const PlaneBasis basis = basisAcross(-placed.up);
  const double height = pile.height();
  const Look look = lookOf(pile.liquid, dyes);
  sections_.clear();
  // A bell, whose skirt runs out into what it stands on.
  for (int k = 0; k <= kHeapSections; ++k) {
    const double share = 1.4 * k / kHeapSections;
    const double rise = square(1.0 - square(share / 1.4)) / (1.0 + 1.2 * square(share));
    sections_.push_back({.center = placed.foot + placed.up * (height * rise),
                         .a = basis.u * pile.radius,
                         .b = basis.v * pile.radius,
                         .scale = share,
                         .thickness = 2.0 * std::sqrt(height * pile.radius) * rise,
                         .look = look});
  }
  return sections_;
}

bool Streamline::addCoils(const PlacedPile& placed) {
  const Pile& pile = *placed.pile;
  const Vec3& up = placed.up;
  const auto heightOf = [&](const StreamSection& section) {
    return glm::dot(section.center - placed.foot, up);
  };
  const StreamSection last = sections_.back();
  const double fall = heightOf(sections_.front());
  const double rope = 0.5 * last.thickness;
  if (fall <= 0.0 || glm::length(alongPlane(last.center - placed.foot, up)) > pile.radius)
    return false;

  // Under a low outlet there is no room for the whole stack.
  const double fullTail = 3.0 * pile.coilRadius + 2.0 * rope;
  const double fullStack = 2.0 * kSettling * rope * kTurns;
  const double base = std::min(0.55 * pile.height(), 0.3 * fall);
  const double squash = std::min((0.8 * fall - base) / (fullTail + fullStack), 1.0);
  const double tail = squash * fullTail;
  const double stack = squash * fullStack;
  while (sections_.size() > 1 && heightOf(sections_.back()) < base + stack + 1.2 * tail) {
    sections_.pop_back();
  }

  const PlaneBasis basis = basisAcross(up);
  const double arm = std::max(pile.coilRadius, rope);
  // `turns` counts back along the rope from where it is being laid, and is negative up the tail.
  const auto pointAt = [&](double turns) {
    const double angle = pile.turn - 2.0 * kPi * turns;
    const double raised = std::max(-2.0 * turns, 0.0);
    const double laid = std::max(turns, 0.0) / kTurns;
    const double radius = arm * (1.0 - glm::smoothstep(0.0, 1.0, raised)) * (1.0 + 0.3 * laid);
    return placed.foot + (basis.u * std::cos(angle) + basis.v * std::sin(angle)) * radius +
           up * (base + stack * (1.0 - laid) + tail * square(raised));
  };
  Vec3 across = directionOr(sections_.back().a, basis.u);
  for (int k = -kSectionsInTail; k <= kTurns * kSectionsInTurn; ++k) {
    const double turns =
        k < 0 ? 0.5 * k / kSectionsInTail : static_cast<double>(k) / kSectionsInTurn;
    const Vec3 tangent = directionOr(pointAt(turns + 0.01) - pointAt(turns - 0.01), -up);
    across = directionOr(alongPlane(across, tangent), basisAcross(tangent).u);
    const double radius = rope * (1.0 + 0.6 * std::max(turns, 0.0) / kTurns);
    sections_.push_back({.center = pointAt(turns),
                         .a = across * radius,
                         .b = glm::cross(tangent, across) * radius,
                         .scale = k < kTurns * kSectionsInTurn ? 1.0 : 0.0,
                         .thickness = 2.0 * radius,
                         .look = last.look});
  }
  return true;
}

}  // namespace decant
