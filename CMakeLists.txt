cmake_minimum_required(VERSION 3.20)
project(CudaLaunchTidy VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "Finds and fixes bad CUDA kernel launches")

option(CUDA_LAUNCH_WERROR "Treat compiler warnings as errors" OFF)
option(CUDA_LAUNCH_TESTS "Build the tests" ON)
option(CUDA_LAUNCH_BUNDLE "Install LLVM and Z3, from conda-forge, with the programs" OFF)
option(CUDA_LAUNCH_SANITIZE "Build with ASan and UBSan, and the fuzzers" OFF)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(Dependencies)
include(Targets)

add_subdirectory(lib)
add_subdirectory(tools)
add_subdirectory(packaging)
if(CUDA_LAUNCH_TESTS)
  add_subdirectory(test)
endif()
