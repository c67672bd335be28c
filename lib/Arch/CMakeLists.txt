cuda_launch_library(CudaLaunchArch
  SOURCES
    Target.cpp
    TargetList.cpp
  LINK deps::llvm)
