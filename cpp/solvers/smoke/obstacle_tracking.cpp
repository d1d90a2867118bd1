#include "solvers/smoke/obstacle_tracking.h"

#include <algorithm>
#include <utility>

namespace decant {
namespace {

bool isMoving(const Twist& twist) {
  return twist.linear != Vec3(0.0) || twist.angular != Vec3(0.0);
}

/// Brings the obstacle's track to `slot`, or starts one there. Returns whether it had one.
bool findTrack(std::vector<TrackedObstacle>& tracks, std::size_t slot, Id id) {
  std::size_t at = slot;
  while (at < tracks.size() && tracks[at].id != id) ++at;
  const bool isKnown = at < tracks.size();
  if (!isKnown) tracks.push_back({.id = id});
  std::swap(tracks[slot], tracks[at]);
  return isKnown;
}

}  // namespace

bool trackObstacles(SolidsState& solids, const GridFrame& frame,
                    std::span<const SmokeObstacle> near, double dt) {
  bool hasChanged = false;
  for (std::size_t slot = 0; slot < near.size(); ++slot) {
    const auto& [obstacle, stamp] = near[slot];
    const bool isKnown = findTrack(solids.tracked, slot, obstacle.owner);
    TrackedObstacle& track = solids.tracked[slot];
    const bool hasJumped = !isKnown || obstacle.start != track.latest;
    if (!hasJumped && obstacle.start == obstacle.end && stamp == track.stamp) continue;

    hasChanged = track.isStale = true;
    track.cells.include(cellsNear(frame, obstacle));
    if (hasJumped) {
      solids.edited.include(track.cells);
      track.marked = obstacle.start;
      track.travel = {};
    }
    track.stamp = stamp;
    track.latest = obstacle.end;
    track.travel.linear += obstacle.velocity.linear * dt;
    track.travel.angular += obstacle.velocity.angular * dt;
  }
  for (; solids.tracked.size() > near.size(); solids.tracked.pop_back()) {
    solids.edited.include(solids.tracked.back().cells);
    hasChanged = true;
  }
  solids.trackedFor += dt;
  return hasChanged;
}

CellRange staleCells(const SolidsState& solids) {
  CellRange stale = solids.edited;
  for (const TrackedObstacle& track : solids.tracked) {
    if (track.isStale) stale.include(track.cells);
  }
  return stale;
}

void restartTracks(SolidsState& solids, const GridFrame& frame,
                   std::span<const SmokeObstacle> near) {
  for (std::size_t slot = 0; slot < near.size(); ++slot) {
    TrackedObstacle& track = solids.tracked[slot];
    // Its faces now have a velocity, which must be taken away if it stops.
    track.isStale = isMoving(track.travel);
    track.marked = track.latest;
    track.travel = {};
    track.cells = cellsNear(frame, near[slot].obstacle);
  }
  solids.edited = {};
  solids.trackedFor = 0.0;
}

}  // namespace decant
