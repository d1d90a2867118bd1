# What only passes values along, or runs when something is made or saved and not in every frame.
# The wasm module has these compiled for size instead of speed.
set(cold_patterns
  bindings/*
  geometry/cavity/* geometry/pouring_lip geometry/revolved/lathe_mesh geometry/revolved/profile
  geometry/mesh/bulk geometry/mesh/clipping geometry/mesh/connectivity geometry/mesh/mending
  geometry/mesh/sight_lines geometry/mesh/simplifier geometry/mesh/skin geometry/mesh/triangle_mesh
  geometry/solids/convex_fitting geometry/solids/convex_hull geometry/solids/patches
  geometry/solids/solid_shape
  solvers/churn/cavity_map solvers/vessel/hand/* systems/floating/floating_melting
  base/id_lists solvers/common/particle_query
  world/catalog world/clip world/snapshot* world/system world/world
  systems/all_systems systems/*/*_system systems/*/*_snapshot systems/pour/*
  systems/collider/placed_collider systems/vessel/*_library)
list(TRANSFORM cold_patterns REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/cpp/\\1.cpp")
file(GLOB cold_sources CONFIGURE_DEPENDS ${cold_patterns})
decant_drop_left_out(cold_sources)
