// An input turns a profile into a mesh and then spoils it. Whatever is taken for a vessel has to
// hold liquid, be drawn, and pour with its accounts in balance.

#include <fuzzer/FuzzedDataProvider.h>

#include <cstdlib>

#include "base/error.h"
#include "support/scenes.h"
#include "world/drawing.h"

namespace decant {
namespace {

double lengthFrom(FuzzedDataProvider& input) {
  return 0.001 * input.ConsumeIntegral<std::int8_t>();
}

void addLathe(FuzzedDataProvider& input, TriangleMesh& mesh) {
  const auto sides = input.ConsumeIntegralInRange(3U, 9U);
  const auto rings = input.ConsumeIntegralInRange(2U, 7U);
  const Vec3 axis{0.25 * lengthFrom(input), 0.0, 0.0};
  for (unsigned ring = 0; ring < rings; ++ring) {
    const double radius = std::max(lengthFrom(input), 0.0);
    const double height = lengthFrom(input);
    const auto first = static_cast<std::uint32_t>(mesh.points.size());
    for (unsigned side = 0; side < sides; ++side) {
      const double angle = 2.0 * kPi * side / sides;
      mesh.addPoint(axis + Vec3{radius * std::cos(angle), height, radius * std::sin(angle)});
      if (ring == 0) continue;
      const std::uint32_t here = first + side;
      const std::uint32_t next = first + (side + 1) % sides;
      mesh.triangles.push_back({here, next, here - sides});
      mesh.triangles.push_back({next, next - sides, here - sides});
    }
  }
}

void spoil(FuzzedDataProvider& input, TriangleMesh& mesh) {
  const auto anyOf = [&](const auto& list) {
    return input.ConsumeIntegralInRange(0U, static_cast<unsigned>(list.size() - 1));
  };
  switch (input.ConsumeIntegralInRange(0, 4)) {
    case 0:
      mesh.points[anyOf(mesh.points)] +=
          Vec3{lengthFrom(input), lengthFrom(input), lengthFrom(input)} * 0.1;
      break;
    case 1:
      mesh.triangles[anyOf(mesh.triangles)] = {};
      break;
    case 2:
      mesh.triangles.push_back({anyOf(mesh.points), anyOf(mesh.points), anyOf(mesh.points)});
      break;
    case 3:
      mesh.points[anyOf(mesh.points)] = mesh.points[anyOf(mesh.points)];
      break;
    default:
      addLathe(input, mesh);
  }
}

VesselSource sourceFrom(FuzzedDataProvider& input) {
  VesselSource source{.reading =
                          static_cast<VesselSource::Reading>(input.ConsumeIntegralInRange(0, 2))};
  if (input.ConsumeBool()) source.capacity = 300 * kMl;
  if (input.ConsumeBool()) addLathe(input, source.lid);
  addLathe(input, source.mesh);
  while (input.remaining_bytes() > 0) spoil(input, source.mesh);
  return source;
}

void fuzz(FuzzedDataProvider input) {
  TestWorld world(WorldSetup{});
  Id body = kNoId;
  try {
    body = world.addBody({.shapeKey = world.vessels().readVessel(sourceFrom(input)).finish().key});
  } catch (const Error&) {
    return;
  }
  const double volume = world.vessel(body).shape().volume();
  if (!std::isfinite(volume) || volume <= 0.0) std::abort();
  world.vessels().add(body, std::array{liquid(kWater, 0.5 * volume)});
  for (const double degrees : {0.0, 100.0}) {
    world.teleport(body, tipped(degrees));
    world.advance(kFrame);
    Drawing drawing;
    for (const Vec3f& point : drawing.draw(world, body).positions) {
      if (!std::isfinite(point.x + point.y + point.z)) std::abort();
    }
  }
  if (!(imbalance(world) < 1e-10)) std::abort();
}

}  // namespace
}  // namespace decant

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name for it.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  decant::fuzz(FuzzedDataProvider(data, size));
  return 0;
}
