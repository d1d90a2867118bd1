#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "solvers/vessel/hand/outline.h"
#include "solvers/vessel/vessel.h"

namespace decant {

/// A solid that a carried vessel has to keep clear of.
struct Bystander {
  const Collider* collider = nullptr;
  Pose pose;
  Id owner = kNoId;
  bool isClaim = false;  ///< It is a place that a vessel in another hand is in, or is going to.
  double blur = 0.0;     ///< How far from `pose` it may be, m.
};

/// The poses of a move, for shares of it from 0 to 1.
using Path = std::function<Pose(double)>;

/// Tells where a carried vessel can go without touching the things round it.
class FreeSpace {
 public:
  bool heedsClaims = true;
  bool mayWait = false;  ///< Another hand may yet get out of the way, so a search can end sooner.

  /// Forgets all bystanders. Only those near `places` will count. The vessel may come as near to
  /// each as it is at `home`, and go no lower than there unless `lowerGroundTo` allows it.
  void reset(const Vessel& vessel, const Pose& home, const Vec3& up, const Box<Vec3>& places);
  void add(const Bystander& bystander);
  void lowerGroundTo(double height);

  /// What the vessel would touch in this pose, if anything. A floor has no id.
  [[nodiscard]] std::optional<Id> blockerAt(const Pose& pose);
  /// The share of a path that is clear. One that starts too near to something may draw away.
  /// `leeway` is the share of the usual gap that may be given up.
  [[nodiscard]] double clearShareOf(const Path& path, double leeway = 0.0);
  /// Whether anything but the vessel `except` lies on a straight line.
  [[nodiscard]] bool crosses(const Vec3& from, const Vec3& to, Id except) const;
  /// Whether a collider lies just under the vessel in this pose.
  [[nodiscard]] bool bears(const Pose& pose);

  void startSearch() { outline_->queries = 0; }
  /// Whether it has been asked enough in this search for a frame to stall.
  [[nodiscard]] bool isOverworked() const;
  [[nodiscard]] const Outline& outline() const { return *outline_; }
  /// What is kept between the vessel and anything else, m.
  [[nodiscard]] double gap() const { return kGrainsInGap * outline_->grain(); }
  [[nodiscard]] const Vec3& up() const { return up_; }

 private:
  struct Near {
    Bystander bystander;
    Sphere bounds;
    double margin = 0.0;
  };

  static constexpr double kGrainsInGap = 1.3;

  void addPlane(const Bystander& bystander);
  /// How much nearer to anything the vessel may come, m. Under `enough`, any answer will do.
  [[nodiscard]] double slackAt(const Pose& pose, double enough);
  /// From their bounding spheres alone.
  [[nodiscard]] double leastSlackTo(const Near& near, const Pose& pose) const;
  [[nodiscard]] double slackTo(const Near& near, const Pose& pose, const Range& wanted);
  [[nodiscard]] double slackOverPlanes(const Pose& pose) const;

  std::shared_ptr<Outline> outline_;
  const Shape* cavity_ = nullptr;
  Pose home_;
  Vec3 up_ = kUnitY;
  Box<Vec3> places_;
  std::vector<Near> near_;
  std::vector<Plane> planes_;  ///< The first is the ground, which the world may not know of.
  Id nearest_ = kNoId;         ///< In the last call to `slackAt`.
};

}  // namespace decant
