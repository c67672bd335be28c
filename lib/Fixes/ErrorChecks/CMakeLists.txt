cuda_launch_library(
  SOURCES
    CheckIdioms.cpp
    CheckPlace.cpp
    ErrorCheckWriter.cpp
    Reaction.cpp
  USES Assumptions ErrorFlow Faults Fixes/Framework Program Query Source Support
  PRECOMPILED_BY Source)
