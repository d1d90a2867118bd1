#include <gtest/gtest.h>

#include <array>

#include "support/basins.h"
#include "support/meshes.h"
#include "support/scenes.h"
#include "world/drawing.h"

namespace decant {
namespace {

TEST(SurfaceMesh, DIAG) {
  Random random(51);
  Drawing drawing;
  std::vector<Profile> profiles = assortedProfiles();
  profiles.push_back(annulus(0.02, 0.04, 0.1));
  for (int waves = 0; waves < 2; ++waves)
    for (const Profile& profile : profiles) {
      double t = 0;
      int n = 0, leaks = 0, pokes = 0;
      double wv = 0, wo = 0, flips = 0;
      for (int trial = 0; trial < 30; ++trial) {
        World world({});
        const Pose pose = trial < 6 ? Pose{} : Pose{.rotation = random.rotation()};
        const Id body = world.addBody({.profile = profile, .pose = pose});
        const Shape& shape = world.vessel(body).shape();
        const double volume =
            shape.volume() *
            (trial % 3 ? random.between(0.02, 0.99) : std::pow(10.0, random.between(-4.0, 0.0)));
        if (trial % 2)
          world.add(body,
                    std::array{liquid(kWater, 0.7 * volume), liquid(kOil, 0.3 * volume, "oil")});
        else
          world.add(body, std::array{liquid(trial % 4 ? kWater : kMercury, volume)});
        world.setClosed(body, true);
        const double amp = waves ? random.between(0, 0.01) : 0;
        for (int frame = 1; frame <= 20; ++frame) {
          world.place(body, {.position = Vec3{1, 0, .3} * amp * (1 - std::cos(frame * 0.35)),
                             .rotation = pose.rotation});
          world.advance(kFrame);
          if (frame % 10) continue;
          t -= clock();
          const RenderMesh& mesh = drawing.draw(world, body);
          t += clock();
          ++n;
          wv = std::max(wv, std::abs(enclosedVolume(mesh, mesh.box.low) / volume - 1));
          double o = furthestOutside(mesh, shape);
          wo = std::max(wo, o);
          pokes += o > 5e-8;
          if (o > (waves ? 2e-4 : 5e-8))
            printf("  t%d share %.4f up %.2f o %.1e\n", trial, volume / shape.volume(), mesh.up.y,
                   o);
          leaks += !isWatertight(mesh);
          double neg = 0, all = 0;
          for (auto [a, b, c] : mesh.triangles) {
            Vec3f ar = glm::cross(mesh.positions[b] - mesh.positions[a],
                                  mesh.positions[c] - mesh.positions[a]);
            all += glm::length(ar);
            if (glm::dot(ar, mesh.normals[a] + mesh.normals[b] + mesh.normals[c]) < 0)
              neg += glm::length(ar);
          }
          flips = std::max(flips, neg / all);
        }
      }
      printf("waves %d: us %.0f leaks %d pokes %d/%d vol %.1e out %.1e flipped %.1e\n", waves,
             t / n, leaks, pokes, n, wv, wo, flips);
    }
}

}  // namespace
}  // namespace decant
