#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "base/id.h"
#include "solvers/common/layers.h"

namespace decant {

/// A round pool on a floor.
struct Puddle {
  Id id = kNoId;
  Vec3 center{0.0};
  Vec3 normal = kUnitY;  ///< Of its floor.
  double radius = 0.0;   ///< m.
  Layers layers;
  Id drainsInto = kNoId;     ///< The larger puddle that it has touched.
  double timeToDrain = 0.0;  ///< s.
  bool asleep = false;

  /// Mean, m.
  [[nodiscard]] double depth() const { return layers.volume() / (kPi * square(radius)); }

  static void fields(auto& self, auto& visit) {
    visit(self.id, self.center, self.normal, self.radius, self.layers, self.drainsInto,
          self.timeToDrain, self.asleep);
  }
};

/// The liquid on a world's floors. Puddles spread until surface tension stops them, and where two
/// touch the smaller runs into the larger.
class Puddles {
 public:
  /// Past this many, liquid joins the nearest puddle instead of starting one.
  static constexpr std::size_t kMostPuddles = 128;

  /// Liquid lands at `point` on a floor. A new puddle takes its id from `ids`.
  void receive(const Portion& liquid, const Vec3& point, const Vec3& normal, IdSource& ids);
  void step(double gravity, double dt);
  void remove(Id id);
  void wakeAll();

  [[nodiscard]] std::span<const Puddle> all() const { return puddles_; }
  [[nodiscard]] bool isAsleep() const;

  static void fields(auto& self, auto& visit) { visit(self.puddles_); }

 private:
  void findContacts(Puddle& puddle);
  void drain(Puddle& puddle, double dt);

  std::vector<Puddle> puddles_;
};

}  // namespace decant
