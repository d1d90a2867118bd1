#include "world/clip.h"

#include <gtest/gtest.h>

#include <memory>

#include "base/repeats.h"
#include "support/scenes.h"

namespace decant {
namespace {

constexpr double kFrame = 1.0 / 60.0;

/// A glass that has been knocked, and so has waves.
Id addRockedGlass(TestWorld& world) {
  const Id glass = world.addBody(
      {.profile = assortedProfiles().front(), .contents = {liquid(kWater, 100 * kMl)}});
  world.place(glass, {.position = {0.005, 0.0, 0.0}});
  return glass;
}

/// Records frames that each claim to have taken `work` seconds, and returns a snapshot of each.
std::vector<Bytes> record(TestWorld& world, Clip& clip, Clip::Mark frames, double work) {
  std::vector<Bytes> snapshots{world.snapshot()};
  for (Clip::Mark frame = 1; frame <= frames; ++frame) {
    world.advance(kFrame);
    clip.noteFrame(world, 2 * frame, work);
    snapshots.push_back(world.snapshot());
  }
  return snapshots;
}

TEST(Repeats, UnfoldToWhatWasFolded) {
  Random random(5);
  const auto anyUpTo = [&random](std::size_t most) {
    return static_cast<std::size_t>(random.between(0.0, static_cast<double>(most)));
  };
  for (std::size_t runs = 0; runs < 200; ++runs) {
    Bytes bytes;
    for (std::size_t run = 0; run < runs; ++run) {
      const std::size_t back = anyUpTo(2) == 0 ? 0 : anyUpTo(bytes.size());
      for (std::size_t count = anyUpTo(300); count > 0; --count) {
        bytes.push_back(back > 0 ? bytes[bytes.size() - back]
                                 : static_cast<std::uint8_t>(anyUpTo(256)));
      }
    }
    const auto known = std::span(bytes).first(runs % 2 * anyUpTo(bytes.size()));
    const Bytes fresh(bytes.begin() + std::ssize(known), bytes.end());
    ASSERT_EQ(unfoldRepeats(foldRepeats(fresh, known), known), fresh) << runs << " runs";
  }
  EXPECT_LT(foldRepeats(Bytes(100'000), {}).size(), 20U);
}

TEST(Clip, OpensEachKeyframeAsTheWorldWasOnItsThreads) {
  TestWorld world({}, 2);
  addRockedGlass(world);
  Clip clip(world);
  const std::vector<Bytes> snapshots = record(world, clip, 30, 1.0);
  for (const Clip::Mark frame : {29U, 0U, 12U}) {
    ASSERT_EQ(clip.markBefore(2 * frame + 1), 2 * frame);
    World opened(addAllSystems, clip.keyframeBefore(2 * frame + 1));
    EXPECT_EQ(packSections(opened.save()), snapshots[frame]);
    opened.advance(kFrame);
    EXPECT_EQ(packSections(opened.save()), snapshots[frame + 1]);
  }
}

TEST(Clip, SharesShapesAndModesInsteadOfPreparingThemAgain) {
  TestWorld world({});
  const Id glass = addRockedGlass(world);
  const Id ball = world.colliders().addCollider(
      {.type = ColliderShape::Type::kRoundedBox, .length = 0.1}, {.position = {5.0, 0.0, 0.0}});
  world.run(0.1);
  World opened(addAllSystems, world.keyframe());
  Vessel& copy = opened.system<VesselSystem>().edit(glass);
  EXPECT_EQ(copy.form(), world.vessel(glass).form());
  ASSERT_TRUE(copy.waves().surfaces().front().hasModes());
  EXPECT_EQ(copy.waves().surfaces().front().modes(),
            world.vessels().edit(glass).waves().surfaces().front().modes());
  EXPECT_EQ(findById(opened.system<ColliderSystem>().all(), ball)->solid,
            findById(world.colliders().all(), ball)->solid);
}

TEST(Clip, KeepsWithinItsMostSizeAndKeepsWhatIsNeeded) {
  constexpr std::size_t kMost = 150'000;
  TestWorld world({});
  addRockedGlass(world);
  Clip clip(world, kMost);
  clip.keep(world, 1);
  const std::vector<Bytes> snapshots = record(world, clip, 600, 1.0);
  EXPECT_LE(clip.size(), kMost);
  EXPECT_EQ(clip.markBefore(1), 1U);
  const Clip::Mark late = clip.markBefore(1200);
  EXPECT_GT(late, 1000U);
  EXPECT_EQ(packSections(World(addAllSystems, clip.keyframeBefore(late)).save()),
            snapshots[late / 2]);
}

TEST(Clip, IsThinnedWhereItsFramesWereQuickest) {
  TestWorld world({});
  addRockedGlass(world);
  Clip clip(world);
  for (Clip::Mark frame = 1; frame <= 120; ++frame) {
    world.advance(kFrame);
    clip.noteFrame(world, 2 * frame, frame > 110 ? 1.0 : 0.002);
  }
  const std::size_t allowance = clip.size() / 2 / 120;
  clip.finish(allowance);
  EXPECT_LE(clip.size(), 120 * allowance);
  for (Clip::Mark frame = 0; frame <= 120; ++frame) {
    EXPECT_LT(frame - clip.markBefore(2 * frame) / 2, frame > 110 ? 1U : 8U) << frame;
  }
}

TEST(World, GivesNoReservedIdToWhatIsAdded) {
  TestWorld world({});
  world.reserveIds(40);
  world.advance(kFrame);
  EXPECT_EQ(addRockedGlass(world), 41U);
}

}  // namespace
}  // namespace decant
