cuda_launch_library(
  SOURCES
    ErrorEffects.cpp
    ErrorFate.cpp
    ErrorFlow.cpp
    FateSolver.cpp
    HiddenReaders.cpp
    LibraryErrors.cpp
    ParallelRegions.cpp
    ResultUse.cpp
  USES Assumptions Program Source Support
  PRECOMPILED_BY Source)
