#include "solvers/common/layers.h"

#include <algorithm>
#include <utility>

namespace decant {

void Layers::add(const Portion& portion) {
  if (portion.volume <= 0.0) return;
  const auto phaseOf = [](const Portion& layer) { return layer.medium.phase; };
  const auto same = std::ranges::find(layers_, portion.medium.phase, phaseOf);
  if (same != layers_.end()) {
    same->mixIn(portion);
  } else {
    layers_.push_back(portion);
  }

  // Mixing changes a layer's density, and so can turn the layers over.
  const auto place = [](const Portion& layer) {
    return std::pair{-layer.medium.density, layer.medium.phase};
  };
  for (auto layer = layers_.begin(); layer != layers_.end(); ++layer) {
    const auto densest = std::ranges::min_element(layer, layers_.end(), {}, place);
    if (densest != layer) std::iter_swap(layer, densest);
  }
}

Portion Layers::take(std::size_t layer, double volume) {
  const bool takesAll = layers_[layer].volume - volume <= kCrumbShare * volume;
  const Portion taken = layers_[layer].split(takesAll ? kInfinity : volume);
  if (layers_[layer].volume <= 0.0) {
    layers_.erase(layers_.begin() + static_cast<std::ptrdiff_t>(layer));
  }
  return taken;
}

double Layers::volume() const {
  double sum = 0.0;
  for (const Portion& layer : layers_) sum += layer.volume;
  return sum;
}

double Layers::standing(std::size_t layer) const {
  // However much has been drawn off since, there is always a pool for the rest to run into.
  constexpr double kMostAloft = 0.99;
  const double volume = layers_[layer].volume;
  return layer + 1 < size() ? volume : volume - std::min(aloft_, kMostAloft * volume);
}

double Layers::bulkUpTo(std::size_t layer) const {
  double sum = 0.0;
  for (std::size_t i = 0; i < layer; ++i) sum += layers_[i].volume;
  sum += standing(layer);
  if (solids_.empty()) return sum;
  // Layers may have come or gone since the solids were measured.
  return sum + (layer + 1 < std::min(size(), solids_.size()) ? solids_[layer] : solids_.back());
}

Amount Layers::total() const {
  Amount sum;
  for (const Portion& layer : layers_) sum += layer;
  return sum;
}

double Layers::temperature() const {
  double heat = 0.0;
  for (const Portion& layer : layers_) heat += layer.heat;
  return kRoomTemperature + heat / heatCapacity();
}

double Layers::heatCapacity() const {
  double sum = 0.0;
  for (const Portion& layer : layers_) sum += layer.heatCapacity();
  return sum;
}

Medium Layers::meanMedium() const {
  Medium mean = layers_.front().medium;
  double volume = layers_.front().volume;
  for (std::size_t i = 1; i < layers_.size(); ++i) {
    volume += layers_[i].volume;
    mean = mixMedia(mean, layers_[i].medium, layers_[i].volume / volume);
  }
  return mean;
}

}  // namespace decant
