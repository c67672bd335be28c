add_subdirectory(Framework)

cuda_launch_library(
  SOURCES
    ArchFeatureCheck.cpp
    BlockShapeCheck.cpp
    BlockSizeCheck.cpp
    BoundsGuardCheck.cpp
    ClusterSizeCheck.cpp
    CommaOperatorCheck.cpp
    CudaLaunchModule.cpp
    DimensionMismatchCheck.cpp
    DivergentBarrierCheck.cpp
    GridCoverageCheck.cpp
    GridSizeCheck.cpp
    HostPointerCheck.cpp
    IndexOverflowCheck.cpp
    KernelArgumentCheck.cpp
    LaunchResourcesCheck.cpp
    SharedMemoryCheck.cpp
    SharedRaceCheck.cpp
    StreamOrderCheck.cpp
    SwappedDimensionsCheck.cpp
    UncheckedErrorCheck.cpp
  USES Checks/Framework Faults Fixes Program Source Support
  PRECOMPILED_BY Checks/Framework)
