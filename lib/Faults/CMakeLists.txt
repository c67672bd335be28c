cuda_launch_library(
  SOURCES
    Arguments.cpp
    Bounds.cpp
    CommaList.cpp
    Coverage.cpp
    Limits.cpp
    OptIns.cpp
    Overflow.cpp
    Overrun.cpp
    SharedMemoryLimit.cpp
  USES Arch Query Source Symbolic Trace
  PRECOMPILED_BY Source)
