cuda_launch_library(
  SOURCES
    Summaries.cpp
  USES ErrorFlow Faults Program Query
  PRECOMPILED_BY Source)
