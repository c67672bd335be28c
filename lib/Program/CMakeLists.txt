cuda_launch_library(
  SOURCES
    Summaries.cpp
  USES ErrorFlow Faults Query
  PRECOMPILED_BY Source)
