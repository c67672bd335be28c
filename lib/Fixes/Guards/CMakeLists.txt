cuda_launch_library(
  SOURCES
    ExtentName.cpp
    GuardCorrection.cpp
    GuardProof.cpp
  USES Faults Fixes/Framework Source Support Trace
  PRECOMPILED_BY Source)
