#include "world/world.h"

#include <gtest/gtest.h>

#include "base/error.h"
#include "support/scenes.h"
#include "world/drawing.h"
#include "world/snapshot.h"
#include "world/snapshot_file.h"

namespace decant {
namespace {

/// Flings bodies of every shape about, with layers and solutes, adding and removing as it goes.
void mistreat(World& world, std::uint64_t seed, int frames, int bodies) {
  Random random(seed);
  const std::vector<Profile> profiles = assortedProfiles();
  const auto pick = [&](const auto& list) -> const auto& {
    return list[static_cast<std::size_t>(random.between(0.0, static_cast<double>(list.size())))];
  };
  const auto anyLiquid = [&] {
    NamedLiquid some =
        pick(std::array{liquid(kWater, 0), liquid(kHoney, 0), liquid(kOil, 0, "oil")});
    some.volume = random.between(0.0, 200 * kMl);
    some.concentrations = {{"salt", random.between(0.0, 9.0)}, {"dye", random.between(0.0, 1.0)}};
    return some;
  };
  const auto anyPose = [&] {
    return Pose{.position = random.direction() * 0.15 + kUnitY * 0.2,
                .rotation = random.rotation()};
  };

  Drawing drawing;
  for (int frame = 0; frame < frames; ++frame) {
    while (std::cmp_less(world.state().vessels.size(), bodies)) {
      world.addBody({.profile = pick(profiles), .pose = anyPose(), .contents = {anyLiquid()}});
    }
    const Id body = pick(world.state().vessels).id();
    const double dice = random.between(0.0, 1.0);
    if (dice < 0.2) world.place(body, anyPose());
    if (dice > 0.2 && dice < 0.25) world.teleport(body, anyPose());
    if (dice > 0.25 && dice < 0.35) world.add(body, std::array{anyLiquid()});
    if (dice > 0.35 && dice < 0.4) (void)world.take(body, 50 * kMl);
    if (dice > 0.4 && dice < 0.43) world.remove(pick(drawing.list(world.state())).id);
    if (dice > 0.43 && dice < 0.44) world.setGravity(random.direction() * 9.0);
    if (dice > 0.44 && dice < 0.5) world.setGravity({0.0, -kGravity, 0.0});
    world.advance(random.between(0.0, 0.03));

    const RenderMesh& mesh = drawing.draw(world, pick(drawing.list(world.state())).id);
    for (std::size_t i = 0; i < mesh.positions.size(); ++i) {
      ASSERT_TRUE(std::isfinite(glm::length(mesh.positions[i] + mesh.normals[i])));
    }
  }
}

TEST(World, BalancesItsAccountsUnderAnyTreatment) {
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    World world(seed % 2 == 0 ? onTable() : WorldState{});
    mistreat(world, seed, 250, 4);
    EXPECT_LT(imbalance(world), 1e-12) << "seed " << seed;
  }
}

TEST(World, GivesTheSameBitsOnAnyNumberOfThreads) {
  const auto result = [](unsigned threads) {
    World world(onTable(), threads);
    mistreat(world, 10, 20, 50);
    return saveSnapshot(world.state());
  };
  EXPECT_EQ(result(1), result(3));
}

TEST(World, ContinuesBitForBitFromASnapshot) {
  World original(onTable());
  mistreat(original, 11, 100, 4);
  World restored(loadSnapshot(saveSnapshot(original.state())));
  mistreat(original, 12, 100, 4);
  mistreat(restored, 12, 100, 4);
  EXPECT_EQ(saveSnapshot(original.state()), saveSnapshot(restored.state()));
}

TEST(World, RejectsASnapshotWithAnyByteChangedOrMissing) {
  PourScene scene;
  scene.world.advance(kFrame);
  const Bytes whole = saveSnapshot(scene.world.state());
  for (std::size_t i = 0; i < whole.size(); ++i) {
    Bytes damaged = whole;
    damaged[i] ^= 0x10U;
    EXPECT_THROW((void)loadSnapshot(damaged), Error) << "byte " << i;
    EXPECT_THROW((void)loadSnapshot(std::span(whole).first(i)), Error) << i << " bytes";
  }
}

TEST(World, RejectsASnapshotWhoseSectionsDoNotBelongTogether) {
  const PourScene scene;
  std::vector<Section> sections = unpackSections(saveSnapshot(scene.world.state()));
  const std::vector<Section> blank = unpackSections(saveSnapshot({}));
  for (const std::size_t swapped : {0U, 1U, 2U}) {
    std::vector<Section> mixed = sections;
    mixed[swapped] = blank[swapped];
    EXPECT_THROW((void)loadSnapshot(packSections(mixed)), Error);
  }
  sections.pop_back();
  EXPECT_THROW((void)loadSnapshot(packSections(sections)), Error);
}

TEST(World, BehavesTheSameAKilometerFromTheOrigin) {
  const auto delivered = [](const Vec3& origin) {
    World world({});
    const Id source = world.addBody({.profile = bottle(),
                                     .pose = tipped(60, origin + Vec3{-0.27, 0.15, 0.0}),
                                     .contents = {liquid(kWater, 330 * kMl)}});
    const Id glass = world.addBody({.profile = cylinder(0.05), .pose = {.position = origin}});
    animate(world, source, 3.0,
            [&](double share) { return tipped(60 + 30 * share, origin + Vec3{-0.27, 0.15, 0.0}); });
    return volumeOf(world, glass);
  };
  const double atOrigin = delivered(Vec3{0.0});
  EXPECT_GT(atOrigin, 10 * kMl);
  // A double resolves 1e-13 m out there, which a step turns into 1e-8 of gravity.
  EXPECT_NEAR(delivered(Vec3{1000.0}), atOrigin, 1e-7 * atOrigin);
}

}  // namespace
}  // namespace decant
