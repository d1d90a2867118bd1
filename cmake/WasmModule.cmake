# Only these two differ between the modules. The linker drops a system that they do not name.
set(listing_sources ${cold_sources})
list(FILTER listing_sources INCLUDE REGEX "/all_systems[.]cpp$")
list(REMOVE_ITEM cold_sources ${listing_sources})

# Unrolling a loop of unknown length adds bytes, and was measured to gain next to nothing.
target_compile_options(decant_core PRIVATE
  "SHELL:-mllvm -unroll-runtime=0" "SHELL:-mllvm -unroll-allow-partial=0")

add_library(decant_warm OBJECT ${warm_sources})
target_link_libraries(decant_warm PUBLIC decant_core)
target_compile_options(decant_warm PRIVATE -Os)
decant_build_fast(decant_warm)

add_library(decant_cold OBJECT ${cold_sources})
target_link_libraries(decant_cold PUBLIC decant_core)
target_compile_options(decant_cold PRIVATE -Oz)
decant_build_fast(decant_cold <emscripten/bind.h>)

execute_process(COMMAND "${EMSCRIPTEN_ROOT_PATH}/em-config" BINARYEN_ROOT
  OUTPUT_VARIABLE binaryen OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)

# Links web/<name>.wasm and its glue, with the systems that follow.
function(decant_add_module name)
  decant_write_system_list(${name}-generated ${ARGN})
  add_library(${name}_list OBJECT ${listing_sources})
  target_include_directories(${name}_list PRIVATE "${PROJECT_BINARY_DIR}/${name}-generated")
  target_link_libraries(${name}_list PRIVATE decant_core)
  target_compile_options(${name}_list PRIVATE -Oz)
  target_precompile_headers(${name}_list REUSE_FROM decant_cold)
  set_target_properties(${name}_list PROPERTIES UNITY_BUILD ON)

  add_executable(${name})
  # The core is first, so that its fast copy of an inline function is the one that is kept.
  target_link_libraries(${name} PRIVATE decant_core decant_warm decant_cold ${name}_list)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/web")

  # The loader hands the glue a compiled module, its memory and its workers. So the glue needs
  # nothing of its host, and runs in Node too. The sizes of memory are also in web/core/memory.ts.
  target_link_options(${name} PRIVATE
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0
    -sINCOMING_MODULE_JS_API=instantiateWasm,wasmMemory
    -sIMPORTED_MEMORY -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=8MB -sSTACK_SIZE=256KB
    -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -Wno-version-check)

  file(GLOB overrides "${PROJECT_SOURCE_DIR}/cmake/glue-*.js")
  list(TRANSFORM overrides PREPEND "--js-library=" OUTPUT_VARIABLE libraries)
  # Of two libraries that define a name, the later one wins.
  target_link_options(${name} PRIVATE -lembind ${libraries})
  set_target_properties(${name} PROPERTIES LINK_DEPENDS "${overrides}")

  # Emscripten's own -Oz would also shorten the names of imports, differently in each module, and
  # one glue could no longer run another preset's wasm. Inlining a long function at its one call
  # makes the file smaller, but the download larger.
  target_link_options(${name} PRIVATE
    -O2 -sBINARYEN_EXTRA_PASSES=--shrink-level=2,--one-caller-inline-max-function-size=15)

  add_custom_command(TARGET ${name} POST_BUILD VERBATIM
    COMMAND ${CMAKE_CROSSCOMPILING_EMULATOR} "${PROJECT_SOURCE_DIR}/scripts/order-wasm.js"
      "${binaryen}/bin/wasm-opt" "${PROJECT_BINARY_DIR}/web/${name}.wasm")
endfunction()

if(DECANT_THREADS)
  decant_add_module(decant-threads ${systems})
  # The loader starts the workers through PThread, so that it can do without them if they fail.
  # The wrapped function is in cpp/base/worker_watch.cpp.
  target_link_options(decant-threads PRIVATE
    -sMAXIMUM_MEMORY=512MB -Wno-pthreads-mem-growth -sEXPORTED_RUNTIME_METHODS=PThread
    -Wl,--wrap=emscripten_futex_wait)
else()
  decant_add_module(decant ${systems})
  target_link_options(decant PRIVATE -sMAXIMUM_MEMORY=2GB --emit-tsd=decant.d.ts)
  decant_add_module(decant-lite ${lite_systems})
  target_link_options(decant-lite PRIVATE -sMAXIMUM_MEMORY=2GB)
endif()
