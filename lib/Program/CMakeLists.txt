cuda_launch_library(
  SOURCES
    Summaries.cpp
  USES ErrorFlow Faults Query Source
  PRECOMPILED_BY Source)
