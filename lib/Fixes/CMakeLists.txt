add_subdirectory(Framework)
add_subdirectory(ErrorChecks)
add_subdirectory(Guards)

cuda_launch_library(
  SOURCES
    AssertionFix.cpp
    AssertionIdiom.cpp
    AxisFix.cpp
    BlockFix.cpp
    CommaFix.cpp
    GuardFix.cpp
    LaunchErrorFix.cpp
    RoundUpFix.cpp
    SharedMemoryFix.cpp
    SwapFix.cpp
    WidenFix.cpp
  USES Faults Fixes/ErrorChecks Fixes/Framework Fixes/Guards Program Query Source
  PRECOMPILED_BY Source)
