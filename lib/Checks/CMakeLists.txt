cuda_launch_library(CudaLaunchChecks
  SOURCES
    ArchFeatureCheck.cpp
    BlockFix.cpp
    BlockSizeCheck.cpp
    BoundsGuardCheck.cpp
    ClusterSizeCheck.cpp
    CommaOperatorCheck.cpp
    CudaLaunchModule.cpp
    DimensionMismatchCheck.cpp
    ErrorCheckWriter.cpp
    ExtentName.cpp
    GridCoverageCheck.cpp
    GridSizeCheck.cpp
    GuardFix.cpp
    HostPointerCheck.cpp
    IndexOverflowCheck.cpp
    KernelArgumentCheck.cpp
    LaunchCheck.cpp
    Session.cpp
    SharedMemoryCheck.cpp
    SharedMemoryFix.cpp
    SourceEditor.cpp
    SwappedDimensionsCheck.cpp
    UncheckedErrorCheck.cpp
    Wording.cpp
  LINK CudaLaunchAnalysis
  PRECOMPILE <clang-tidy/ClangTidyCheck.h>)
