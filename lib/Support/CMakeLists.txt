cuda_launch_library(CudaLaunchSupport
  SOURCES
    CheckList.cpp
    Files.cpp
  LINK deps::llvm)
