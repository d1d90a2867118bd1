#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "coupling/liquid_locator.h"
#include "coupling/liquid_query.h"
#include "coupling/liquid_sink.h"
#include "geometry/obstacle.h"

namespace decant {

/// When a query is made of liquid that something carries. A frame ends up to a step after the last
/// step did.
enum class Instant : std::uint8_t { kStepStart, kStepEnd, kFrameEnd };

/// A solid going in through the surface of a body of liquid. Vectors are in world space.
struct Plunge {
  Id body = kNoId;
  Id solid = kNoId;
  Vec3 position{0.0};     ///< On the surface.
  Vec3 velocity{0.0};     ///< Relative to the liquid.
  Vec3 flow{0.0};         ///< The liquid's own.
  Vec3 up = kUnitY;       ///< The surface's normal.
  double diameter = 0.0;  ///< Of a ball that is as blunt, m.
  Medium medium;          ///< At the surface.
};

/// Liquid that no vessel holds, as a solid finds it. The liquid goes round the solid, so this is
/// what lies round that and would have been in its place.
struct Ambience {
  Id body = kNoId;  ///< None if the solid is dry.
  Plane surface;    ///< In world space.
  Vec3 flow{0.0};
  Medium medium;
  double temperature = kRoomTemperature;  ///< K.
  double grain = 0.0;                     ///< The surface is known to about this, m.
};

/// Whatever keeps bodies of liquid that others can find, read and add to.
class LiquidHolder : public LiquidLocator, public LiquidSink {
 public:
  [[nodiscard]] virtual bool holds(Id body) const = 0;
  [[nodiscard]] virtual bool isAsleep(Id body) const = 0;
  /// Valid until the next query, or until the liquid changes.
  [[nodiscard]] virtual const LiquidQuery& query(Id body, Instant instant) const = 0;

  /// Lets `locate` pass over all but these solids' liquid. That lasts until the next call or the
  /// end of the step, so whatever locates within a step calls this first.
  virtual void focusOn(std::span<const Obstacle> near) = 0;
  /// Whether it has liquid that no solid encloses, which may thus be met anywhere.
  [[nodiscard]] virtual bool hasBulkLiquid() const = 0;
  /// How far down, along `up`, it could catch liquid without the help of a solid, m; infinity if
  /// nowhere.
  [[nodiscard]] virtual double lowestCatch(const Vec3& up) const = 0;
  /// Of its liquid that no solid encloses, round a solid at `pose`.
  [[nodiscard]] virtual Ambience ambienceOf(const Collider& solid, const Pose& pose) = 0;
  /// Appends the walls that such liquid has of its own and that would hold in a solid within this
  /// sphere. They are valid until a body of liquid is added or removed.
  virtual void listWalls(const Sphere& solid, std::vector<Obstacle>& walls) const = 0;
};

/// All of a world's bodies of liquid, whichever holder has them.
class Liquids final : public LiquidLocator, public LiquidSink {
 public:
  /// It must outlive this. Where liquids overlap, the holder that was added first answers.
  void add(LiquidHolder& holder) { holders_.push_back(&holder); }

  /// Null if the id is not that of a body of liquid.
  [[nodiscard]] const LiquidHolder* holderOf(Id body) const { return find(body); }

  [[nodiscard]] std::optional<LiquidSample> locate(const Vec3& point) const override;
  /// Throws `Error` if the id is not that of a body of liquid.
  void receive(Id body, const Portion& liquid, const Inflow& inflow) override;

  // As in `LiquidHolder`, for all of them.
  void focusOn(std::span<const Obstacle> near);
  [[nodiscard]] bool hasBulkLiquid() const;
  [[nodiscard]] double lowestCatch(const Vec3& up) const;
  [[nodiscard]] Ambience ambienceOf(const Collider& solid, const Pose& pose);
  void listWalls(const Sphere& solid, std::vector<Obstacle>& walls) const;

  /// Keeps it for whatever throws splashes, later in the same step.
  void notePlunge(const Plunge& plunge) { plunges_.push_back(plunge); }
  /// Calls `take(plunge)` for each that was noted, and forgets them.
  void takePlunges(const auto& take) {
    for (const Plunge& plunge : plunges_) take(plunge);
    plunges_.clear();
  }

 private:
  [[nodiscard]] LiquidHolder* find(Id body) const;

  std::vector<LiquidHolder*> holders_;
  std::vector<Plunge> plunges_;  ///< Empty between steps.
};

}  // namespace decant
