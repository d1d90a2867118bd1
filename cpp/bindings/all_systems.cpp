// Like systems/all_systems.cpp, this is compiled for each module, with that one's list of systems.
#include "bindings/fluid_world.h"

namespace decant::bindings {

void bindAllSystems(const Class& type) {
#define DECANT_BIND(Name) bind##Name(type);
  DECANT_FOR_EACH_SYSTEM(DECANT_BIND)
#undef DECANT_BIND
}

}  // namespace decant::bindings
