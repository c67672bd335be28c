# Runs Clang and the checks, in a worker.
cuda_launch_library(
  SOURCES
    FindingConverter.cpp
    LayerDecls.cpp
    ParsedSites.cpp
    PchLayer.cpp
    Precompile.cpp
    RemovedSites.cpp
    RunChecks.cpp
    RunClang.cpp
    SkipBodies.cpp
  USES CudaApi Driver/Config Driver/Files Driver/Results Program Support
  PRECOMPILED_BY Driver/Files)
