#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "base/split_mix.h"
#include "base/thread_pool.h"
#include "geometry/primitives.h"
#include "solvers/drops/drop.h"
#include "solvers/drops/stocks.h"

namespace decant {

/// A world's lone drops. They fly, merge, splash, and hold or slide on walls.
class Drops {
 public:
  /// Spray grows coarser as drops near this many, and past it they neither splash nor tear.
  static constexpr std::size_t kSprayBudget = 2048;
  /// Past this many, a new drop joins a recent one instead.
  static constexpr std::size_t kMostDrops = 16'384;

  /// Starts one drop of the arrival's liquid, at its position and with its velocity and shift.
  void launch(const Arrival& arrival);
  /// Throws the arrival's liquid off what its impact struck, as droplets.
  void splash(const Arrival& arrival);
  /// Moves every drop, and appends what has arrived somewhere.
  void step(const Surroundings& surroundings, double dt, ThreadPool& threads,
            std::vector<Arrival>& arrivals);
  /// Lets go of held drops, for when gravity or the walls have changed. Any that can still hold do
  /// so again.
  void wake();

  /// Removes the drops for which `wanted(index)` holds, and calls `take(drop, liquid)` for each.
  void extract(const auto& wanted, const auto& take) {
    for (std::size_t i = 0; i < drops_.size(); ++i) {
      if (!wanted(i)) continue;
      const Drop drop = drops_[i];
      take(drop, end(drops_[i]));
    }
    removeEmpty();
  }

  /// Oldest first.
  [[nodiscard]] std::span<const Drop> all() const { return drops_; }
  [[nodiscard]] const Stocks& stocks() const { return stocks_; }
  [[nodiscard]] const Medium& mediumOf(const Drop& drop) const {
    return stocks_.medium(drop.stock);
  }
  /// None is moving of itself.
  [[nodiscard]] bool isAsleep() const;
  [[nodiscard]] Amount total() const;
  /// Holds all that the drops can touch in the coming step.
  [[nodiscard]] Box<Vec3> reach(const Vec3& gravity, double dt) const;
  /// Whether every drop has a size and a stock, and every stock knows its drops.
  [[nodiscard]] bool isConsistent() const;

  static void fields(auto& self, auto& visit) { visit(self.drops_, self.stocks_, self.random_); }

 private:
  [[nodiscard]] Drop dropOf(const Arrival& arrival);
  /// Hands out a drop's liquid, and leaves it with none for `removeEmpty`.
  [[nodiscard]] Portion end(Drop& drop);
  void removeEmpty();
  void add(const Drop& drop);
  void scatter(const Drop& whole, const Impact& impact);
  /// Acts on what a drop has met in this step.
  void settle(std::size_t index, const Surroundings& surroundings, std::vector<Arrival>& arrivals);
  void tear(std::size_t index);
  void join(Drop& drop, Drop& other);
  void mergeTouching();

  std::vector<Drop> drops_;
  Stocks stocks_;
  SplitMix random_;

  // Scratch.
  OpenAir openAir_;
  std::vector<std::uint8_t> hasCoasted_;
  std::vector<Outcome> outcomes_;  ///< Of those that have not.
  std::vector<std::uint32_t> lastInCell_;
  std::vector<std::uint32_t> earlierInCell_;
};

}  // namespace decant
