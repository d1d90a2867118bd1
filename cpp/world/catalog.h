#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "solvers/common/layers.h"

namespace decant {

/// Liquid as users describe it: by names, and by concentrations in amounts per m³.
struct NamedLiquid {
  std::string name;
  std::string phase;
  Medium medium;  ///< Its `name` and `phase` indices are not used.
  double volume = 0.0;
  double temperature = kRoomTemperature;  ///< K. The medium is given at 20 °C all the same.
  std::vector<std::pair<std::string, double>> concentrations;
};

/// The names that a world has been given, so that solvers can work with indices alone.
class Catalog {
 public:
  static constexpr std::size_t kMostNames = 65'536;

  /// Registers any new names. Throws `Error`, and registers none, if there would be too many.
  [[nodiscard]] std::vector<Portion> toPortions(std::span<const NamedLiquid> liquids);
  /// The same for a cubic metre of one liquid, whatever its volume, for a source to scale.
  [[nodiscard]] Portion toRecipe(NamedLiquid liquid);
  [[nodiscard]] NamedLiquid toNamed(const Portion& portion) const;

  /// `absorption` is that of a concentration of 1 per m³.
  void defineSolute(const std::string& name, const Vec3& absorption);
  /// A solute's index, which it registers if it is new. Throws `Error` if there would be too many.
  [[nodiscard]] std::size_t indexOfSolute(const std::string& name);
  [[nodiscard]] std::optional<std::size_t> findSolute(const std::string& name) const;
  /// Each solute's absorption at a concentration of 1 per m³, as far as the last one defined.
  [[nodiscard]] std::span<const Vec3> soluteAbsorptions() const { return soluteAbsorptions_; }

  /// Whether a medium is of the phase that water is.
  [[nodiscard]] bool isAqueous(const Medium& medium) const {
    return phases_[medium.phase] == "aqueous";
  }
  /// Whether the medium's indices name something here.
  [[nodiscard]] bool knows(const Medium& medium) const;
  [[nodiscard]] bool isWithinLimits() const;

  static void fields(auto& self, auto& visit) {
    visit(self.names_, self.phases_, self.solutes_, self.soluteAbsorptions_);
  }

 private:
  [[nodiscard]] Portion toPortion(const NamedLiquid& liquid);

  std::vector<std::string> names_{"mixture"};  // At Medium::kMixtureName.
  std::vector<std::string> phases_;
  std::vector<std::string> solutes_;
  std::vector<Vec3> soluteAbsorptions_;
};

}  // namespace decant
