cuda_launch_library(CudaLaunchSupport
  SOURCES
    CheckList.cpp
    Files.cpp
    Git.cpp
    Json.cpp
  LINK deps::llvm)
