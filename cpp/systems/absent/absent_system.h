#pragma once

#include "world/system.h"

namespace decant {

/// Stands in decant/lite for the systems that it leaves out. It holds nothing, and refuses a
/// snapshot that holds something of theirs.
class AbsentSystem final : public System {
 public:
  explicit AbsentSystem(const SystemSetup& setup) : System(setup.context) {}

  [[nodiscard]] bool isIdle() const override { return true; }
  void save(SnapshotWriter& /*out*/) const override {}
  void load(SnapshotReader& in) override;
};

}  // namespace decant
