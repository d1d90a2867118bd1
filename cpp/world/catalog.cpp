#include "world/catalog.h"

#include <algorithm>
#include <array>

#include "base/error.h"

namespace decant {
namespace {

std::uint32_t intern(std::vector<std::string>& known, const std::string& name, std::size_t limit,
                     const char* what) {
  const auto index = static_cast<std::size_t>(std::ranges::find(known, name) - known.begin());
  if (index == limit) {
    throw Error(ErrorCode::kLimitExceeded, "The " + std::string(what) + " \"" + name +
                                               "\" is one more than the " + std::to_string(limit) +
                                               " that a world can know; reuse one that it has.");
  }
  if (index == known.size()) known.push_back(name);
  return static_cast<std::uint32_t>(index);
}

}  // namespace

std::vector<Portion> Catalog::toPortions(std::span<const NamedLiquid> liquids) {
  const std::array counts{names_.size(), phases_.size(), solutes_.size()};
  try {
    std::vector<Portion> portions;
    for (const NamedLiquid& liquid : liquids) {
      if (liquid.volume > 0.0) portions.push_back(toPortion(liquid));
    }
    return portions;
  } catch (...) {
    names_.resize(counts[0]);
    phases_.resize(counts[1]);
    solutes_.resize(counts[2]);
    throw;
  }
}

Portion Catalog::toRecipe(NamedLiquid liquid) {
  liquid.volume = 1.0;
  return toPortions({&liquid, 1}).front();
}

Portion Catalog::toPortion(const NamedLiquid& liquid) {
  Portion portion;
  portion.volume = liquid.volume;
  portion.medium = liquid.medium;
  portion.medium.name = intern(names_, liquid.name, kMostNames, "medium name");
  portion.medium.phase = intern(phases_, liquid.phase, kMostPhases, "phase");
  portion.warm(portion.heatToReach(liquid.temperature));
  for (const auto& [solute, concentration] : liquid.concentrations) {
    portion.solutes[indexOfSolute(solute)] = concentration * liquid.volume;
  }
  return portion;
}

NamedLiquid Catalog::toNamed(const Portion& portion) const {
  NamedLiquid liquid{.name = names_[portion.medium.name],
                     .phase = phases_[portion.medium.phase],
                     .medium = portion.medium.atRoomTemperature(),
                     .volume = portion.volume,
                     .temperature = portion.temperature()};
  for (std::size_t i = 0; i < solutes_.size(); ++i) {
    if (portion.solutes[i] == 0.0) continue;
    liquid.concentrations.emplace_back(solutes_[i], portion.solutes[i] / portion.volume);
  }
  return liquid;
}

void Catalog::defineSolute(const std::string& name, const Vec3& absorption) {
  const std::size_t index = indexOfSolute(name);
  if (index >= soluteAbsorptions_.size()) soluteAbsorptions_.resize(index + 1, Vec3{0.0});
  soluteAbsorptions_[index] = absorption;
}

std::size_t Catalog::indexOfSolute(const std::string& name) {
  return intern(solutes_, name, kMostSolutes, "solute");
}

std::optional<std::size_t> Catalog::findSolute(const std::string& name) const {
  const auto found = std::ranges::find(solutes_, name);
  if (found == solutes_.end()) return std::nullopt;
  return static_cast<std::size_t>(found - solutes_.begin());
}

bool Catalog::knows(const Medium& medium) const {
  return medium.name < names_.size() && medium.phase < phases_.size();
}

bool Catalog::isWithinLimits() const {
  return !names_.empty() && names_.size() <= kMostNames && phases_.size() <= kMostPhases &&
         solutes_.size() <= kMostSolutes && soluteAbsorptions_.size() <= solutes_.size();
}

}  // namespace decant
