cuda_launch_library(
  SOURCES
    Target.cpp
    TargetList.cpp
  LINK deps::llvm)
