#include "bindings/preparation.h"

namespace decant::bindings {

Preparation& preparationOf(Self& self, std::uint32_t id) {
  for (const auto& preparation : self.preparations) {
    if (preparation->id == id) return *preparation;
  }
  return *self.preparations.emplace_back(std::make_shared<Preparation>(id));
}

// clang-format off
void bindPreparations(const Class& type) {
  type
    // Does one step, or all that are left.
    .function("prepare", +[](Self& self, std::uint32_t id, bool toEnd) {
      return self.attempt([&] {
        Progress& progress = preparationOf(self, id).progress;
        while (!progress.step() && toEnd) {
        }
      });
    })
    .function("isPrepared", +[](Self& self, std::uint32_t id) {
      return !preparationOf(self, id).progress.task;
    })
    .function("prepared", +[](Self& self, std::uint32_t id) {
      return viewOf<DoubleView, double>(preparationOf(self, id).numbers);
    })
    .function("endPreparation", +[](Self& self, std::uint32_t id) {
      std::erase_if(self.preparations, [id](const auto& each) { return each->id == id; });
    });
}
// clang-format on

}  // namespace decant::bindings
