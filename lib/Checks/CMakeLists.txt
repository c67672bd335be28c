cuda_launch_library(CudaLaunchChecks
  SOURCES
    CudaLaunchModule.cpp
  LINK CudaLaunchArch deps::clang)
