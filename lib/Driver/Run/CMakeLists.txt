# Workers, precompiled layers and the cache.
cuda_launch_library(
  SOURCES
    BrokenUnits.cpp
    Cache.cpp
    HeaderFlags.cpp
    LaunchingFiles.cpp
    LayerStore.cpp
    LeadingIncludes.cpp
    ProjectTree.cpp
    ProjectUnits.cpp
    RegisterCounter.cpp
    Retries.cpp
    RunNvcc.cpp
    Scheduler.cpp
    UnitStore.cpp
    WorkerPool.cpp
  USES Arch Compilation Driver/Config Driver/Files Driver/Frontend Driver/Results
    Index Program Support
  PRECOMPILED_BY Driver/Frontend)
