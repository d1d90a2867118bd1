add_library(decant_cold OBJECT ${cold_sources})
target_link_libraries(decant_cold PUBLIC decant_core)
target_compile_options(decant_cold PRIVATE -Oz)
decant_build_fast(decant_cold <emscripten/bind.h>)

add_executable(decant_module)
# The core is first, so that its fast copy of an inline function is the one that is kept.
target_link_libraries(decant_module PRIVATE decant_core decant_cold)
set_target_properties(decant_module PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/web")

# The loader hands the glue a compiled module, its memory and its workers. So the glue needs nothing
# of its host, and runs in Node too. The sizes of memory are also in web/core/memory.ts.
target_link_options(decant_module PRIVATE
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0
  -sINCOMING_MODULE_JS_API=instantiateWasm,wasmMemory
  -sIMPORTED_MEMORY -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=8MB -sSTACK_SIZE=256KB
  -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -Wno-version-check)

set(overrides "${PROJECT_SOURCE_DIR}/cmake/glue-overrides.js")
# Of two libraries that define a name, the later one wins.
target_link_options(decant_module PRIVATE -lembind "--js-library=${overrides}")
set_target_properties(decant_module PROPERTIES LINK_DEPENDS "${overrides}")

# The code is compiled at -O3. Binaryen's own -O3 would only make it larger, and left to inline
# every function that has one caller, it takes ten times as long.
target_link_options(decant_module PRIVATE
  -O2 -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=50)

if(DECANT_THREADS)
  set_target_properties(decant_module PROPERTIES OUTPUT_NAME decant-threads)
  # The loader starts the workers through PThread, so that it can do without them if they fail.
  # The wrapped function is in cpp/base/worker_watch.cpp.
  target_link_options(decant_module PRIVATE
    -sMAXIMUM_MEMORY=512MB -Wno-pthreads-mem-growth -sEXPORTED_RUNTIME_METHODS=PThread
    -Wl,--wrap=emscripten_futex_wait)
else()
  set_target_properties(decant_module PROPERTIES OUTPUT_NAME decant)
  target_link_options(decant_module PRIVATE -sMAXIMUM_MEMORY=2GB --emit-tsd=decant.d.ts)
endif()
