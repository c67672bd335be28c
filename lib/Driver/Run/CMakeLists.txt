# Workers, precompiled layers and the cache.
cuda_launch_library(
  SOURCES
    Cache.cpp
    HeaderFlags.cpp
    LeadingIncludes.cpp
    Scheduler.cpp
    WorkerPool.cpp
  USES Driver/Config Driver/Files Driver/Frontend Driver/Results Support
  PRECOMPILED_BY Driver/Files)
