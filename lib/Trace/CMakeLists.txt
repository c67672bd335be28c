cuda_launch_library(
  SOURCES
    DeviceSymbols.cpp
    Number.cpp
    Trace.cpp
  USES Arch Symbolic
  LINK deps::clang
  PRECOMPILED_BY Source)
