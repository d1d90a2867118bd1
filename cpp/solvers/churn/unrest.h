#pragma once

#include "base/vectors.h"

namespace decant {

/// Watches how a vessel is handled, to tell when its liquid breaks loose.
class Unrest {
 public:
  /// One step of the vessel's, in its own frame.
  struct Handling {
    Vec3 gravity{0.0};     ///< As it feels it, m/s².
    double weight = 0.0;   ///< The size of the world's gravity, m/s².
    double radius = 0.0;   ///< See `CavityMap::radius`.
    double tipping = 0.0;  ///< How fast it turns, other than about the way up, rad/s.
    double swing = 0.0;    ///< The height of its waves, m.
    double broken = 0.0;   ///< The share of that which was cut off, as too steep to stand.
  };

  void follow(const Handling& handling, double dt);

  /// 0 at rest, and 1 when the liquid breaks loose.
  [[nodiscard]] double level() const { return level_; }

  static void fields(auto& self, auto& visit) {
    visit(self.followed_, self.following_, self.down_, self.thrown_, self.broken_,
          self.sinceTipped_, self.level_);
  }

 private:
  Vec3 followed_{0.0};   ///< The gravity that the liquid has caught up with, m/s².
  Vec3 following_{0.0};  ///< Its rate of change.
  Vec3 down_{0.0};       ///< The way in which the liquid last lay. Zero before the first step.
  double thrown_ = 0.0;  ///< The speed at which it is leaving what it lay on, m/s.
  double broken_ = 0.0;  ///< The height that its waves have lately lost by breaking, m.
  double sinceTipped_ = 0.0;
  double level_ = 0.0;
};

}  // namespace decant
