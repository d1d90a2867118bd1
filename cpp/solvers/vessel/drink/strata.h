#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "solvers/common/layers.h"

namespace decant {

/// The part of a layer that an opening draws on, in volumes counted down from that layer's top. m³.
struct Band {
  double bottom = 0.0;
  double size = 0.0;  ///< Upwards from there. It is widened if more than this is drawn.
};

/// A stream or a drop, as it goes in through the surface.
struct Plume {
  double flow = 0.0;   ///< m³/s.
  double speed = 0.0;  ///< m/s.
  /// From 0 for a thread that slips through, to 1 for a jet that churns up all that it passes.
  double turbulence = 0.0;
};

struct Eddies {
  double speed = 0.0;  ///< m/s.
  double size = 0.0;   ///< m.
};

/// The room that strata lie in. It is taken to have upright sides.
struct Reservoir {
  double area = 0.0;     ///< m².
  double gravity = 0.0;  ///< m/s².
};

/// Liquid of one phase that has yet to mix lies in strata, densest first. Each keeps its own liquid
/// as it rises and sinks, so nothing blurs a boundary but what would really stir it.
///
/// A change leaves them untidy until `settleInto` is called.
class Strata {
 public:
  /// In each phase. Past this many, the two that are most alike become one.
  static constexpr std::size_t kMostInPhase = 12;

  /// It goes to its own level, and takes nothing in on the way.
  void add(const Portion& portion) { strata_.push_back(portion); }
  /// It dives, takes in some of each stratum that it passes, and then goes to its own level.
  void plunge(Portion portion, const Plume& plume, const Reservoir& reservoir);
  /// Up to `volume` m³ of a phase, and the rest too if that is only rounding error.
  [[nodiscard]] Portion take(std::uint32_t phase, const Band& band, double volume);
  /// Trades liquid between them for `dt` seconds.
  void stir(const Eddies& eddies, const Reservoir& reservoir, double dt);
  /// Sorts and merges them, and makes `layers` their sums by phase.
  void settleInto(Layers& layers);
  void clear() { strata_.clear(); }

  /// Bottom first.
  [[nodiscard]] std::span<const Portion> all() const { return strata_; }
  /// For changing their heat and their solutes.
  [[nodiscard]] std::span<Portion> edit() { return strata_; }

  static void fields(auto& self, auto& visit) { visit(self.strata_); }

 private:
  [[nodiscard]] std::span<Portion> of(std::uint32_t phase);
  void mergeAlike(std::uint32_t phase);

  std::vector<Portion> strata_;
};

}  // namespace decant
