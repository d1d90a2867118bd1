# GLM and Eigen are headers alone, so the host's copies serve the wasm builds too.
find_path(GLM_INCLUDE_DIR glm/glm.hpp PATH_SUFFIXES include NO_CMAKE_FIND_ROOT_PATH REQUIRED
  PATHS /usr /usr/local /opt/homebrew)
find_path(EIGEN_INCLUDE_DIR Eigen/Core PATH_SUFFIXES eigen3 include/eigen3 NO_CMAKE_FIND_ROOT_PATH
  REQUIRED PATHS /usr /usr/local /opt/homebrew)

# GLM's folder stands among host headers, which must not shadow Emscripten's.
file(COPY "${GLM_INCLUDE_DIR}/glm" DESTINATION "${PROJECT_BINARY_DIR}/include")

add_library(decant_math INTERFACE)
target_include_directories(decant_math SYSTEM INTERFACE
  "${PROJECT_BINARY_DIR}/include" "${EIGEN_INCLUDE_DIR}")
