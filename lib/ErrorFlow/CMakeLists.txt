cuda_launch_library(
  SOURCES
    ErrorFlow.cpp
    LibraryErrors.cpp
    ParallelRegions.cpp
    ResultUse.cpp
  USES Source Support
  PRECOMPILED_BY Source)
