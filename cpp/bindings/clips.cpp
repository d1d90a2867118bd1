#include <algorithm>
#include <cstddef>
#include <memory>

#include "bindings/fluid_world.h"
#include "systems/all_systems.h"

namespace decant::bindings {

// clang-format off
void bindClips(const Class& type) {
  type
    // The wrapper chooses a key that is free.
    .function("startClip", +[](Self& self, std::size_t key) {
      return self.attempt([&] {
        self.clips.resize(std::max(self.clips.size(), key + 1));
        self.clips[key] = std::make_unique<Clip>(*self.world);
      });
    })
    .function("noteClipFrame", +[](Self& self, std::size_t key, Clip::Mark mark, double work) {
      return self.attempt([&] { self.clips[key]->noteFrame(*self.world, mark, work); });
    })
    .function("finishClip", +[](Self& self, std::size_t key) { self.clips[key]->finish(); })
    .function("keepInClip", +[](Self& self, std::size_t key, Clip::Mark mark) {
      return self.attempt([&] { self.clips[key]->keep(*self.world, mark); });
    })
    .function("markBefore", +[](const Self& self, std::size_t key, Clip::Mark mark) {
      return self.clips[key]->markBefore(mark);
    })
    .function("rewind", +[](Self& self, std::size_t key, Clip::Mark mark) {
      return self.attempt([&] {
        self.world = std::make_unique<World>(addAllSystems, self.clips[key]->keyframeBefore(mark));
      });
    })
    .function("clipSize", +[](const Self& self, std::size_t key) { return self.clips[key]->size(); })
    .function("removeClip", +[](Self& self, std::size_t key) { self.clips[key].reset(); })
    .function("reserveIds", +[](Self& self, Id highest) { self.world->reserveIds(highest); })
    // Like `place`, for a frame that is cut short to this share of its length.
    .function("placePartly", +[](Self& self, double share, Id id, double x, double y, double z,
                                 double qx, double qy, double qz, double qw) {
      const Pose goal = poseOf({x, y, z}, {qw, qx, qy, qz});
      self.world->place(id, interpolate(self.world->poseOf(id), goal, share));
    });
}
// clang-format on

}  // namespace decant::bindings
