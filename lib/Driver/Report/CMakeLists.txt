# What a run found, and what was known before it.
cuda_launch_library(
  SOURCES
    Baseline.cpp
    LaunchCounts.cpp
    PastFindings.cpp
    Report.cpp
  USES Driver/Files Driver/Results Support
  PRECOMPILED_BY Driver/Files)
