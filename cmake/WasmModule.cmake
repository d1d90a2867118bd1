add_library(decant_cold OBJECT ${cold_sources})
target_link_libraries(decant_cold PUBLIC decant_core)
target_compile_options(decant_cold PRIVATE -Oz)
decant_build_fast(decant_cold <emscripten/bind.h>)

# Links <folder>/<name>.js and <folder>/<name>.wasm. Further arguments are link options.
function(decant_add_module folder name)
  set(target "${name}-${folder}")
  add_executable(${target})
  # The core is first, so that its fast copy of an inline function is the one that is kept.
  target_link_libraries(${target} PRIVATE decant_core decant_cold)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}")
  target_link_options(${target} PRIVATE
    -sMODULARIZE -sEXPORT_ES6 -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=256KB
    -sINITIAL_MEMORY=8MB -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -Wno-version-check ${ARGN})
  set(overrides "${PROJECT_SOURCE_DIR}/cmake/glue-overrides.js")
  # Of two libraries that define a name, the later one wins.
  target_link_options(${target} PRIVATE -lembind "--js-library=${overrides}")
  set_target_properties(${target} PROPERTIES LINK_DEPENDS "${overrides}")
  # The code is compiled at -O3. Binaryen's own -O3 would only make it larger, and left to inline
  # every function that has one caller, it takes ten times as long.
  target_link_options(${target} PRIVATE
    -O2 -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=50)
endfunction()

if(DECANT_THREADS)
  # The loader starts the workers through PThread, so that it can do without them if they fail.
  # iOS refuses a shared memory with a large maximum.
  set(threaded -sEXPORTED_RUNTIME_METHODS=PThread -sMAXIMUM_MEMORY=512MB -Wno-pthreads-mem-growth)
  # Glue that starts workers in both browsers and Node breaks bundlers, so each gets its own.
  decant_add_module(web decant-threads -sENVIRONMENT=web,worker ${threaded})
  decant_add_module(node decant-threads -sENVIRONMENT=node ${threaded})
else()
  # The loader hands this glue a compiled module, so it needs nothing of its host and runs anywhere.
  decant_add_module(web decant -sENVIRONMENT=web,worker --emit-tsd=decant.d.ts)
endif()
