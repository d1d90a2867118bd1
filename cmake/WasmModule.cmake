file(GLOB binding_sources CONFIGURE_DEPENDS cpp/bindings/*.cpp)
add_library(decant_bindings OBJECT ${binding_sources})
target_link_libraries(decant_bindings PUBLIC decant_core)
decant_build_fast(decant_bindings <emscripten/bind.h>)
# They only pass values along, so size counts for more than speed.
target_compile_options(decant_bindings PRIVATE -Oz)

# Links <folder>/<name>.js and <folder>/<name>.wasm. Further arguments are link options.
function(decant_add_module folder name)
  set(target "${name}-${folder}")
  add_executable(${target})
  target_link_libraries(${target} PRIVATE decant_bindings decant_core embind)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}")
  target_link_options(${target} PRIVATE
    -sMODULARIZE -sEXPORT_ES6 -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=256KB
    -sINITIAL_MEMORY=8MB -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -Wno-version-check ${ARGN})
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
