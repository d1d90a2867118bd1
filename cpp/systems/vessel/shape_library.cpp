#include "systems/vessel/shape_library.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "base/split_mix.h"

namespace decant {
namespace {

/// A 64-bit hash of a model and of how it is to be read.
Task<std::uint64_t> fingerprintOf(const VesselSource& source) {
  auto state = static_cast<std::uint64_t>(source.reading);
  const auto add = [&state] [[gnu::always_inline, gnu::flatten]] (std::uint64_t word) {
    state = SplitMix(state ^ word).next();
  };
  const auto bitsOf = [](double number) { return std::bit_cast<std::uint64_t>(number + 0.0); };
  for (const auto& option : {source.wallThickness, source.mouthHeight, source.capacity}) {
    add(bitsOf(option.value_or(kInfinity)));
  }
  for (const TriangleMesh* mesh : {&source.mesh, &source.lid}) {
    add(mesh->points.size());
    co_await forEach(mesh->points.size(), [&](std::uint32_t i) {
      for (int axis = 0; axis < 3; ++axis) add(bitsOf(mesh->points[i][axis]));
    });
    co_await forEach(mesh->size(), [&](std::uint32_t t) {
      const auto [a, b, c] = mesh->triangles[t];
      add(a + (std::uint64_t{b} << 21U) + (std::uint64_t{c} << 42U));
    });
  }
  co_return state;
}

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

Task<ShapeLibrary::Entry> ShapeLibrary::read(VesselSource source) {
  const std::uint64_t fingerprint = co_await fingerprintOf(source);
  const auto known = std::ranges::find_if(entries_, [fingerprint](const Entry& entry) {
    return !entry.shape.expired() && entry.fingerprint == fingerprint;
  });
  if (known != entries_.end()) co_return Entry{keep(*known)};
  PreparedVessel prepared = co_await prepareVessel(std::move(source));
  const auto shape = co_await MeshShape::of(std::move(prepared.model));
  co_return Entry{keep(add({.shape = shape,
                            .mesh = shape.get(),
                            .fingerprint = fingerprint,
                            .findings = prepared.findings}))};
}

std::shared_ptr<const Shape> ShapeLibrary::restore(VesselModel model) {
  const auto shape = MeshShape::of(std::move(model)).finish();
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

ShapeLibrary::Entry ShapeLibrary::keep(const Entry& entry) {
  std::shared_ptr<const Shape> shape = entry.shape.lock();
  if (lastRead_.back() != shape) {
    std::ranges::move(lastRead_.begin() + 1, lastRead_.end(), lastRead_.begin());
    lastRead_.back() = std::move(shape);
  }
  return entry;
}

ShapeLibrary::Entry& ShapeLibrary::add(Entry entry) {
  std::erase_if(entries_, [](const Entry& other) { return other.shape.expired(); });
  entry.key = ++lastKey_;
  return entries_.emplace_back(std::move(entry));
}

}  // namespace decant
