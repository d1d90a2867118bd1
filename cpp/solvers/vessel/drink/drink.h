#pragma once

#include "laws/heat.h"
#include "solvers/vessel/drink/strata.h"
#include "solvers/vessel/drink/wall_film.h"

namespace decant {

/// What the droplets of phases that are wholly shaken together add to their turbidity, 1/m.
inline constexpr double kEmulsionTurbidity = 400.0;

/// The foam on a vessel's liquid. Its own liquid is still counted in the top layer.
struct Foam {
  double volume = 0.0;  ///< Gas and liquid together, m³.
  double height = 0.0;  ///< At the end of the last step, m.
  /// The way in which it is sliding over a level rim, in the vessel's frame; zero while it is not.
  Vec3 side{0.0};

  static void fields(auto& self, auto& visit) { visit(self.volume, self.height, self.side); }
};

/// How a thick liquid's surface trails the gravity that it feels.
struct Slump {
  Vec3 up{0.0};       ///< The surface's normal, in the vessel's frame.
  Vec3 level{0.0};    ///< What that is on its way to.
  double time = 0.0;  ///< In which it closes the gap by a factor of e, s; 0 if it keeps up.

  [[nodiscard]] bool isBehind() const { return up != level; }

  static void fields(auto& self, auto& visit) { visit(self.up, self.level, self.time); }
};

/// All that a vessel's liquid has besides its layers and its waves.
struct Drink {
  /// It changes though its vessel may be asleep, as it does while it cools.
  bool isAging = false;
  double heatTransfer = kUsualHeatTransfer;  ///< To the air, W/m²K.
  double dew = 0.0;                          ///< On the outside of its vessel, kg/m².
  double vapor = 0.0;                        ///< The heat that evaporation takes, W/m².
  bool isStratified = false;
  Strata strata;              ///< Only if it is stratified. The layers are then their sums.
  double agitation = 0.0;     ///< The speed of its eddies, m/s.
  double emulsion = 0.0;      ///< How far its phases are shaken into one another, from 0 to 1.
  double restingLevel = 0.0;  ///< The height of its surface when it was last awake, m.
  Foam foam;
  Slump slump;
  WallFilm film;
  /// The volume of the bubbles that churning has left in it, for each volume of liquid. They are
  /// seen and they feed the foam, but they do not raise the level.
  double air = 0.0;

  static void fields(auto& self, auto& visit) {
    visit(self.isAging, self.heatTransfer, self.dew, self.vapor, self.isStratified, self.strata,
          self.agitation, self.emulsion, self.restingLevel, self.foam, self.slump, self.film);
    visit.added("Drink.air", self.air);
  }
};

}  // namespace decant
