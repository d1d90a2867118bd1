# What a frame runs, but spends little of its time in: under 2 % in most of the benchmarks. The wasm
# module has these compiled for size where that costs little speed. ColdSources.cmake comes first.
set(warm_patterns
  coupling/*
  geometry/mesh_shape geometry/motion geometry/shape
  numerics/grid/grid_frame numerics/grid/obstacle_tracks
  solvers/churn/churn_setup solvers/churn/gush solvers/churn/unrest
  solvers/common/ambience_survey solvers/flip/flip_*
  solvers/floating/hull solvers/floating/immersion solvers/floating/mover
  solvers/jet/coat solvers/jet/pendant solvers/jet/pile
  solvers/jet/sheet solvers/jet/stretching
  solvers/pipe/* solvers/rods/rod_network
  solvers/smoke/obstacle_marking solvers/smoke/readings solvers/smoke/smoke_setup
  solvers/vessel/drink/* solvers/vessel/hydrostatics solvers/vessel/mode_keeper
  solvers/vessel/surface_probe solvers/vessel/vessel_contents solvers/vessel/vessel_flooding
  solvers/vessel/vessel_holes solvers/vessel/vessel_liquid
  meshing/coat_mesher meshing/drape meshing/puddle_mesher meshing/streamline_coils
  systems/*/*)
list(TRANSFORM warm_patterns REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/cpp/\\1.cpp")
file(GLOB warm_sources CONFIGURE_DEPENDS ${warm_patterns})
list(REMOVE_ITEM warm_sources ${cold_sources})
decant_drop_left_out(warm_sources)
