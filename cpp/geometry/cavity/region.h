#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "geometry/mesh/skin.h"

namespace decant {

/// Some of a skin's sides: those that line one cavity.
class Region {
 public:
  /// Half-edges end to end, each of a side in the region.
  using Border = std::vector<std::uint32_t>;

  /// The skin must outlive it.
  explicit Region(const Skin& skin)
      : skin_(&skin),
        members_(skin.sideCount(), 0),
        isTraced_(std::size_t{3} * skin.sideCount(), 0) {}

  [[nodiscard]] const Skin& skin() const { return *skin_; }
  [[nodiscard]] bool has(std::uint32_t side) const { return members_[side] != 0; }
  [[nodiscard]] std::span<const std::uint32_t> sides() const { return sides_; }

  void add(std::uint32_t side) {
    if (has(side)) return;
    members_[side] = 1;
    sides_.push_back(side);
  }

  /// Takes in the side across each of these half-edges, and across theirs in turn, wherever
  /// `crosses(half)` holds. It never goes round the edge of a sheet.
  Task<> spread(std::vector<std::uint32_t> halves, std::function<bool(std::uint32_t)> crosses);

  /// Where it ends. Each runs anticlockwise about the way out.
  [[nodiscard]] std::vector<Border> borders();

  /// Its sides, turned to face out of the cavity.
  Task<TriangleMesh> lining() const;

 private:
  [[nodiscard]] bool endsAt(std::uint32_t half) const {
    return !has(skin_->twin(half) / 3) || skin_->isOpen(half);
  }

  const Skin* skin_;
  std::vector<std::uint8_t> members_;
  std::vector<std::uint32_t> sides_;
  // The borders as last found, and how many sides it had then. Only those and newer sides can be
  // on a border now.
  std::vector<std::uint32_t> bordering_;
  std::size_t sidesSearched_ = 0;
  /// Scratch for `borders`: a flag for each half-edge, all 0 between calls.
  std::vector<std::uint8_t> isTraced_;
};

}  // namespace decant
