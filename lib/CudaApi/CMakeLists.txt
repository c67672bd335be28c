cuda_launch_library(
  SOURCES
    CudaApi.cpp
  LINK deps::llvm)
