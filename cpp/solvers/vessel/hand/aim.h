#pragma once

#include <array>
#include <optional>

#include "solvers/vessel/hand/stance.h"

namespace decant {

/// Where to hold a lip, and how fast to pour, for all of the stream to fall into a mouth.
struct Aim {
  Vec3 offset{0.0};  ///< Of the lip from the middle of the mouth.
  FlowLimits flows;
  double meanFlow = 0.0;  ///< With the lip where it is, m³/s.
  double farFlow = 0.0;   ///< With it drawn back; 0 if that is no help.
  /// How far its fastest stream would be thrown, over the way to the mouth's far edge.
  double overshoot = 0.0;
  Vec3 nearest{0.0};   ///< From the lip to where its slowest liquid lands.
  Vec3 furthest{0.0};  ///< The same for its fastest.
};

/// The streams that a stance would give, from a trickle to its most, at each of its stations. They
/// come from the laws that the vessel and the jet themselves follow.
class Streams {
 public:
  /// `mostFlow` is in m³/s.
  Streams(const Vessel& vessel, const Stance& stance, double gravity, double mostFlow);

  /// Whether even a trickle would run down the vessel's outside, or leave all round its rim.
  [[nodiscard]] bool isUntidy() const { return isUntidy_; }
  /// What it could pour into a mouth of any size, m³/s.
  [[nodiscard]] double freeFlow() const;
  /// For a round mouth that is `drop` metres under the lip. Nothing if even a trickle would miss.
  [[nodiscard]] std::optional<Aim> aimAt(double radius, double drop) const;
  /// A gentle pour at the middle of a mouth, whether it fits or not.
  [[nodiscard]] Aim roughAim(double drop) const;

 private:
  /// A stream as it leaves. Vectors are forward, up and across, and places are from the lip.
  struct Launch {
    Vec3 place{0.0};
    Vec3 velocity{0.0};
    double flow = 0.0;
    double halfWidth = 0.0;
  };

  /// The same as it passes the mouth.
  struct Landing {
    Vec2 place{0.0};      ///< Forward and across.
    double radius = 0.0;  ///< Of the thread or drop, with a margin for waves.
    double time = 0.0;    ///< Since it left, s.
    double wings = 0.0;   ///< How much further its sheet reaches to each side.
  };

  static constexpr std::size_t kRungs = 16;

  struct Station {
    std::array<Launch, kRungs> rungs;  ///< From the slowest up.
    std::size_t count = 0;
  };

  using Landings = std::array<std::array<Landing, kRungs>, Stance::kStations>;

  void foresee(const Vessel& vessel, double tilt, double mostFlow, Station& station);
  [[nodiscard]] Landing land(const Launch& launch, double drop) const;
  [[nodiscard]] std::optional<Aim> aimFor(const Landings& landings, const Vec2& middle,
                                          double radius, double drop) const;
  void drawBack(const Landings& landings, const Vec2& middle, double radius, Aim& aim) const;
  [[nodiscard]] Vec3 toWorld(const Vec2& place, double height) const;

  const Stance& stance_;
  Medium medium_;
  double gravity_;
  std::array<Station, Stance::kStations> stations_;
  bool isUntidy_ = false;
};

}  // namespace decant
