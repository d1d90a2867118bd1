#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "coupling/portion.h"

namespace decant {

inline constexpr std::size_t kMostPhases = 64;
/// A remainder under this share of what was last taken is the rounding error of earlier takes, as
/// ten tenths leave.
inline constexpr double kCrumbShare = 1e-9;

/// Liquids standing together: one layer for each phase, densest first. No layer is empty.
class Layers {
 public:
  void add(const Portion& portion);
  /// Takes up to `volume` m³ from one layer, and the rest too if that is only rounding error.
  [[nodiscard]] Portion take(std::size_t layer, double volume);
  /// For each layer, the volume of the solids that lie under its top, m³.
  void displace(std::span<const double> solids) { solids_.assign(solids.begin(), solids.end()); }
  /// This much of the top layer is held up in foam or on a wall, and has no part in its level. m³.
  void holdAloft(double volume) { aloft_ = volume; }
  /// For changing their heat and their solutes, and nothing else.
  [[nodiscard]] std::span<Portion> edit() { return layers_; }
  void clear() { layers_.clear(); }

  [[nodiscard]] double volume() const;
  /// Of a layer, less what is held aloft, m³.
  [[nodiscard]] double standing(std::size_t layer) const;
  /// Of all the layers.
  [[nodiscard]] double standingVolume() const {
    return empty() ? 0.0 : volume() - top().volume + standing(size() - 1);
  }
  /// All that lies under a layer's top, liquid and solid, m³. Heights follow from this.
  [[nodiscard]] double bulkUpTo(std::size_t layer) const;
  /// All that lies under the free surface.
  [[nodiscard]] double bulk() const { return empty() ? 0.0 : bulkUpTo(size() - 1); }
  [[nodiscard]] Amount total() const;
  /// That they would have if they were stirred together, K. There must be some.
  [[nodiscard]] double temperature() const;
  /// J/K.
  [[nodiscard]] double heatCapacity() const;
  /// The medium of all the layers stirred together. There must be some.
  [[nodiscard]] Medium meanMedium() const;

  [[nodiscard]] bool hasSolids() const { return !solids_.empty() && solids_.back() > 0.0; }
  [[nodiscard]] bool empty() const { return layers_.empty(); }
  [[nodiscard]] std::size_t size() const { return layers_.size(); }
  [[nodiscard]] const Portion& operator[](std::size_t layer) const { return layers_[layer]; }
  [[nodiscard]] const Portion& top() const { return layers_.back(); }
  [[nodiscard]] auto begin() const { return layers_.begin(); }
  [[nodiscard]] auto end() const { return layers_.end(); }

  static void fields(auto& self, auto& visit) {
    visit(self.layers_, self.solids_);
    visit.added("Layers.aloft", self.aloft_);
  }

 private:
  std::vector<Portion> layers_;
  std::vector<double> solids_;
  double aloft_ = 0.0;
};

}  // namespace decant
