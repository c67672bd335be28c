cuda_launch_library(
  SOURCES
    DataFlow.cpp
    DeviceSymbols.cpp
    Number.cpp
    StatedSizes.cpp
    Trace.cpp
    Value.cpp
    ValueFactory.cpp
  USES Arch Source Symbolic
  PRECOMPILED_BY Source)
