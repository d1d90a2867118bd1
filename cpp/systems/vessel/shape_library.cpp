#include "systems/vessel/shape_library.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/split_mix.h"

namespace decant {
namespace {

/// A 64-bit hash of a model and of how it is to be read.
class Fingerprint {
 public:
  explicit Fingerprint(const VesselSource& source) {
    add(static_cast<std::uint64_t>(source.reading));
    for (const auto& option : {source.wallThickness, source.mouthHeight, source.capacity}) {
      addNumber(option.value_or(kInfinity));
    }
    for (const TriangleMesh* mesh : {&source.mesh, &source.lid}) {
      add(mesh->points.size());
      for (const Vec3& point : mesh->points) {
        for (const double coordinate : {point.x, point.y, point.z}) addNumber(coordinate);
      }
      for (const Triangle& triangle : mesh->triangles) {
        for (const std::uint32_t vertex : triangle) add(vertex);
      }
    }
  }

  [[nodiscard]] std::uint64_t value() const { return state_; }

 private:
  void addNumber(double number) { add(std::bit_cast<std::uint64_t>(number + 0.0)); }
  void add(std::uint64_t word) { state_ = SplitMix(state_ ^ word).next(); }

  std::uint64_t state_ = 0;
};

}  // namespace

std::shared_ptr<const Shape> ShapeLibrary::revolved(const Profile& profile,
                                                    const Profile& outside) {
  for (const Entry& entry : entries_) {
    const bool isLathe = !entry.shape.expired() && entry.lathe != nullptr;
    if (isLathe && entry.lathe->profile() == profile && entry.lathe->outside() == outside) {
      return entry.shape.lock();
    }
  }
  const auto shape = std::make_shared<const RevolvedShape>(profile, outside);
  return add({.shape = shape, .lathe = shape.get()}).shape.lock();
}

ShapeLibrary::Entry ShapeLibrary::read(VesselSource source) {
  const std::uint64_t fingerprint = Fingerprint(source).value();
  const auto known = std::ranges::find_if(entries_, [fingerprint](const Entry& entry) {
    return !entry.shape.expired() && entry.fingerprint == fingerprint;
  });
  std::shared_ptr<const Shape> shape;
  if (known != entries_.end()) {
    shape = known->shape.lock();
  } else {
    PreparedVessel prepared = prepareVessel(std::move(source));
    shape = restore(std::move(prepared.model));
    entries_.back().fingerprint = fingerprint;
    entries_.back().findings = prepared.findings;
  }
  if (lastRead_.back() != shape) {
    std::ranges::move(lastRead_.begin() + 1, lastRead_.end(), lastRead_.begin());
    lastRead_.back() = shape;
  }
  return entryOf(*shape);
}

std::shared_ptr<const Shape> ShapeLibrary::restore(VesselModel model) {
  const auto shape = std::make_shared<const MeshShape>(std::move(model));
  return add({.shape = shape, .mesh = shape.get()}).shape.lock();
}

std::shared_ptr<const Shape> ShapeLibrary::find(std::uint32_t key) const {
  const auto entry = std::ranges::find(entries_, key, &Entry::key);
  return entry != entries_.end() ? entry->shape.lock() : nullptr;
}

const ShapeLibrary::Entry& ShapeLibrary::entryOf(const Shape& shape) const {
  return *std::ranges::find_if(
      entries_, [&shape](const Entry& entry) { return entry.shape.lock().get() == &shape; });
}

ShapeLibrary::Entry& ShapeLibrary::add(Entry entry) {
  std::erase_if(entries_, [](const Entry& other) { return other.shape.expired(); });
  entry.key = ++lastKey_;
  return entries_.emplace_back(std::move(entry));
}

}  // namespace decant
