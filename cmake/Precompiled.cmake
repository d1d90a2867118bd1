# Parsing the standard library and GLM is most of the time that a small file takes to compile.
function(decant_precompile target)
  target_precompile_headers(${target} PRIVATE
    <algorithm> <array> <cmath> <functional> <memory> <mutex> <optional> <span> <stdexcept> <string>
    <thread> <vector> "${PROJECT_SOURCE_DIR}/cpp/base/vectors.h" ${ARGN})
endfunction()
