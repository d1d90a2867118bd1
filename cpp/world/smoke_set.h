#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "solvers/smoke/smoke.h"

namespace decant {

/// A world's grids of smoke, in id order, and their sources. An unknown id or a limit passed throws
/// `Error` and changes nothing.
class SmokeSet {
 public:
  static constexpr std::size_t kMostGrids = 256;
  static constexpr std::size_t kMostSources = 4096;  ///< In each grid.

  Id add(const GridFrame& frame, const SmokeWalls& walls, double step,
         const SmokeSettings& settings, IdSource& ids);
  Id addSource(Id smoke, SmokeSource source, IdSource& ids);
  /// Replaces the source that has the same id.
  void changeSource(const SmokeSource& source);
  /// Removes a grid with its sources, or one source. Returns whether either had the id.
  bool remove(Id id);
  void wakeAll();
  /// Checks and finishes what a snapshot has filled in.
  void build(const IdSource& ids);

  [[nodiscard]] Smoke& edit(Id id);
  [[nodiscard]] const Smoke& get(Id id) const;
  [[nodiscard]] const SmokeSource* findSource(Id id) const;
  [[nodiscard]] std::span<Smoke> all() { return grids_; }
  [[nodiscard]] std::span<const Smoke> all() const { return grids_; }

  /// `rearrangements` is the world's count of them.
  void noteStep(std::uint32_t rearrangements) { rearrangementsSeen_ = rearrangements; }
  [[nodiscard]] bool isAsleep(std::uint32_t rearrangements) const;

  static void fields(auto& self, auto& visit) { visit(self.grids_, self.rearrangementsSeen_); }

 private:
  [[nodiscard]] Smoke* ownerOf(Id source);

  std::vector<Smoke> grids_;
  std::uint32_t rearrangementsSeen_ = 0;
};

}  // namespace decant
