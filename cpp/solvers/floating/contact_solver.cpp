#include "solvers/floating/contact_solver.h"

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace decant {
namespace {

// A step has a fixed budget of work. So a few contacts get many passes, which a tall stack needs,
// and many contacts get few.
constexpr std::size_t kRelaxationsInAStep = 1000;
constexpr std::size_t kLeastPasses = 10;
constexpr std::size_t kMostPasses = 64;
constexpr int kPushPasses = 4;
// The passes end once they change this share of what the first did.
constexpr double kSolvedShare = 0.03;
// The rest are in units of a contact's size.
constexpr double kSolved = 1e-3;     // Change of speed in a pass, 1/s.
constexpr double kSamePlace = 0.1;   // A contact this near to one of the last step is that one.
constexpr double kSlop = 2e-3;       // Overlap that is left alone, so that a stack does not shiver.
constexpr double kFastestPush = 20;  // 1/s.
// The share of an overlap that is undone in a step.
constexpr double kPushShare = 0.4;
// Slower than this, a touch is not heard. It is a fall of a tenth of a millimetre. m/s.
constexpr double kSoftestKnock = 0.04;

}  // namespace

double ContactSolver::Axis::speed(const Twist& a, const Twist& b) const {
  return glm::dot(direction, a.linear - b.linear) + glm::dot(levers[0], a.angular) -
         glm::dot(levers[1], b.angular);
}

void ContactSolver::Axis::setImpulse(double total, Twist& a, Twist& b) {
  change = total - impulse;
  if (change == 0.0) return;
  impulse = total;
  a.linear += responses[0].linear * change;
  a.angular += responses[0].angular * change;
  b.linear -= responses[1].linear * change;
  b.angular -= responses[1].angular * change;
}

void ContactSolver::begin(double dt) {
  contacts_.clear();
  knocks_.clear();
  dt_ = dt;
}

void ContactSolver::add(FloatingBody& body, Mover& mover, const Other& other,
                        const ContactPoint& contact) {
  Constraint& added = contacts_.emplace_back(&body, &mover, other, contact.point, contact.gap);
  added.aim(added.axes[0], contact.normal);
  added.knock = added.knockSpeed();
}

double ContactSolver::Constraint::knockSpeed() const {
  const Axis& normal = axes[0];
  const double closing = -normal.speed(mover->arrival, other.mover->arrival);
  const auto wasPressing = [&](const CachedContact& cached) {
    return cached.other == other.id &&
           glm::dot(cached.impulse, normal.direction) > 0.5 * glm::length(cached.impulse);
  };
  if (closing < kSoftestKnock || std::ranges::any_of(body->cachedContacts, wasPressing)) return 0.0;
  return std::max(closing, -normal.speed(mover->velocity, other.mover->velocity));
}

void ContactSolver::Constraint::aim(Axis& axis, const Vec3& direction) const {
  const std::array<const Mover*, 2> movers{mover, other.mover};
  axis.direction = direction;
  for (std::size_t side = 0; side < movers.size(); ++side) {
    axis.levers[side] = glm::cross(point - movers[side]->center, direction);
    axis.responses[side] = {.linear = movers[side]->inverseMass * direction,
                            .angular = movers[side]->inverseInertia * axis.levers[side]};
  }
  axis.mass = 1.0 / (axis.speed(axis.responses[0], {}) - axis.speed({}, axis.responses[1]));
}

void ContactSolver::Constraint::enableFriction() {
  if (hasFriction()) return;
  const PlaneBasis tangents = basisAcross(axes[0].direction);
  aim(axes[1], tangents.u);
  aim(axes[2], tangents.v);
}

void ContactSolver::Constraint::warmStart() {
  const Vec3 local = body->pose.toLocal(point);
  for (CachedContact& cached : body->cachedContacts) {
    const bool isSame =
        cached.other == other.id && glm::distance(cached.point, local) < kSamePlace * other.size &&
        glm::dot(cached.impulse, axes[0].direction) > 0.5 * glm::length(cached.impulse);
    if (!isSame) continue;
    enableFriction();
    for (Axis& axis : axes) {
      axis.setImpulse(glm::dot(cached.impulse, axis.direction), mover->velocity,
                      other.mover->velocity);
    }
    cached.impulse = Vec3{0.0};
    return;
  }
}

void ContactSolver::solve(std::span<FloatingBody* const> bodies) {
  for (Constraint& contact : contacts_) contact.warmStart();
  const std::size_t passes =
      std::clamp(kRelaxationsInAStep / (contacts_.size() + 1), kLeastPasses, kMostPasses);
  double before = kInfinity;
  double enough = square(kSolved);
  for (std::size_t pass = 1;; ++pass) {
    double unsolved = 0.0;
    for (Constraint& contact : contacts_) unsolved += relax(contact);
    if (pass == 1) enough += square(kSolvedShare) * unsolved;
    if (pass == passes || unsolved < enough) break;
    // The last passes are plain, to leave every impulse within its limits.
    if (pass + 2 < passes) extrapolate(unsolved < before ? unsolved / before : 0.0);
    before = unsolved;
  }

  for (FloatingBody* body : bodies) body->cachedContacts.clear();
  for (const Constraint& contact : contacts_) {
    if (contact.axes[0].impulse <= 0.0) continue;
    if (contact.knock > 0.0) {
      knocks_.push_back({.body = contact.body,
                         .other = contact.other.id,
                         .point = contact.point,
                         .speed = contact.knock});
    }
    CachedContact cached{.other = contact.other.id,
                         .point = contact.body->pose.toLocal(contact.point)};
    for (const Axis& axis : contact.axes) cached.impulse += axis.direction * axis.impulse;
    contact.body->cachedContacts.push_back(cached);
  }
  pushApart();
}

double ContactSolver::relax(Constraint& contact) const {
  Twist& a = contact.mover->velocity;
  Twist& b = contact.other.mover->velocity;
  auto& [normal, u, v] = contact.axes;
  // It comes to rest a little inside, where rounding cannot open the gap again.
  const double room = contact.gap > 0.0 ? contact.gap + 0.25 * kSlop * contact.other.size : 0.0;
  const double excess = normal.speed(a, b) + room / dt_;
  normal.setImpulse(std::max(normal.impulse - excess * normal.mass, 0.0), a, b);
  if (normal.impulse > 0.0) contact.enableFriction();
  if (!contact.hasFriction()) return 0.0;

  // One mass for both tangents, so that friction at its limit opposes the sliding exactly.
  Vec2 grip =
      Vec2{u.impulse, v.impulse} - Vec2{u.speed(a, b), v.speed(a, b)} * std::min(u.mass, v.mass);
  const double limit = contact.other.friction * normal.impulse;
  if (glm::length(grip) > limit) grip *= limit / glm::length(grip);
  u.setImpulse(grip.x, a, b);
  v.setImpulse(grip.y, a, b);
  return (square(normal.change) + square(u.change) + square(v.change)) /
         square(normal.mass * contact.other.size);
}

/// Goes on in the direction of earlier passes: the nonsmooth conjugate gradients of
/// Silcowitz-Hansen, Niebe and Erleben (2010).
void ContactSolver::extrapolate(double keep) {
  for (Constraint& contact : contacts_) {
    if (!contact.hasFriction()) continue;
    for (Axis& axis : contact.axes) {
      const double further = keep * axis.heading;
      axis.heading = further + axis.change;
      axis.setImpulse(axis.impulse + further, contact.mover->velocity,
                      contact.other.mover->velocity);
    }
  }
}

void ContactSolver::pushApart() {
  bool overlaps = false;
  for (Constraint& contact : contacts_) {
    Axis& normal = contact.axes[0];
    normal.impulse = 0.0;
    contact.gap += normal.speed(contact.mover->velocity, contact.other.mover->velocity) * dt_ +
                   kSlop * contact.other.size;
    overlaps = overlaps || contact.gap < 0.0;
  }
  for (int pass = 0; overlaps && pass < kPushPasses; ++pass) {
    for (Constraint& contact : contacts_) {
      Axis& normal = contact.axes[0];
      Twist& a = contact.mover->push;
      Twist& b = contact.other.mover->push;
      const double wanted = std::min(-contact.gap * (contact.gap < 0.0 ? kPushShare : 1.0) / dt_,
                                     kFastestPush * contact.other.size);
      const double impulse = normal.impulse + (wanted - normal.speed(a, b)) * normal.mass;
      normal.setImpulse(std::max(impulse, 0.0), a, b);
    }
  }
}

}  // namespace decant
