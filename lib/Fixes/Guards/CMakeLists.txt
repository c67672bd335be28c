cuda_launch_library(
  SOURCES
    ExtentName.cpp
    GuardCorrection.cpp
    GuardProof.cpp
  USES Faults Fixes/Framework Program Source Support Trace
  PRECOMPILED_BY Source)
