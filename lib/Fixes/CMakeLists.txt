add_subdirectory(Framework)
add_subdirectory(ErrorChecks)
add_subdirectory(Guards)

cuda_launch_library(
  SOURCES
    AssertionFix.cpp
    AssertionIdiom.cpp
    AxisFix.cpp
    BarrierFix.cpp
    BlockFix.cpp
    CommaFix.cpp
    GuardFix.cpp
    LaunchErrorFix.cpp
    RoundUpFix.cpp
    SharedMemoryFix.cpp
    SwapFix.cpp
    WidenFix.cpp
  USES Assumptions Faults Fixes/ErrorChecks Fixes/Framework Fixes/Guards Program
    Query Source Support
  PRECOMPILED_BY Source)
