#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>
#include <new>

#include "support/flip_scene.h"
#include "support/scenes.h"
#include "support/smoke_scene.h"
#include "world/drawing.h"

namespace {

std::atomic<std::size_t> allocations{0};

}  // namespace

// These replace the test program's allocator with one that counts.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++allocations;
  return std::malloc(size > 0 ? size : 1);
}
void* operator new(std::size_t size) {
  void* memory = operator new(size, std::nothrow);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}
void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

namespace decant {
namespace {

TEST(World, AllocatesNothingInASteadyFrame) {
  PourScene scene;
  Drawing drawing;
  const auto playFrames = [&](int count) {
    for (int frame = 0; frame < count; ++frame) {
      scene.world.advance(kFrame);
      scene.world.clearEvents();
      for (const Drawable& thing : drawing.list(scene.world.state())) {
        drawing.draw(scene.world, thing.id);
      }
    }
  };
  playFrames(60);
  const std::size_t before = allocations;
  const double poured = volumeOf(scene.world, scene.glass);
  playFrames(120);
  EXPECT_EQ(allocations, before);
  EXPECT_GT(volumeOf(scene.world, scene.glass), poured + 10 * kMl);
}

TEST(World, AllocatesNothingWhileThingsFloatAndSwim) {
  World world(onTable());
  const Id glass = world.addBody({.profile = cylinder(), .contents = {liquid(kWater, 150 * kMl)}});
  for (const double height : {0.02, 0.045, 0.07}) {
    world.floats().addBody(
        {.solid = {Vec3{0.01}, 0.0}, .mass = 0.007, .pose = tipped(900 * height, kUnitY * height)});
  }
  world.rods().add(
      {.nodes = {{.position = {-0.01, 0.01, 0.0}}, {.position = {0.01, 0.01, 0.0}}},
       .rods = {{.to = 1, .stiffness = 1.0, .muscle = {.amplitude = 0.2, .frequency = 2}}},
       .vessel = glass});
  const auto rock = [&] {
    animate(world, glass, 1.0,
            [](double share) { return tipped(8.0 * std::sin(2.0 * kPi * share)); });
  };
  for (int i = 0; i < 3; ++i) rock();
  const std::size_t before = allocations;
  rock();
  EXPECT_EQ(allocations, before);
}

TEST(World, AllocatesNothingWhileAFlipLiquidIsStirred) {
  FlipScene scene({12, 10, 6});
  scene.play(scene.world, 30);
  const std::size_t before = allocations;
  scene.play(scene.world, 30);
  EXPECT_EQ(allocations, before);
}

TEST(World, AllocatesNothingWhileSmokeIsStirred) {
  SmokeScene scene({16, 16, 16});
  scene.play(scene.world, 30);
  const std::size_t before = allocations;
  scene.play(scene.world, 30);
  EXPECT_EQ(allocations, before);
}

}  // namespace
}  // namespace decant
