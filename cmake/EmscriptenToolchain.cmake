# Uses whichever Emscripten is on the PATH: an activated emsdk, or the pinned one.
find_program(DECANT_EMCC emcc)
if(NOT DECANT_EMCC)
  message(FATAL_ERROR "emcc is not on the PATH. Activate an emsdk, or use `npm run build`.")
endif()
file(REAL_PATH "${DECANT_EMCC}" emcc_path)
cmake_path(GET emcc_path PARENT_PATH emscripten_root)
include("${emscripten_root}/cmake/Modules/Platform/Emscripten.cmake")
