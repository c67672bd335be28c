cuda_launch_library(
  SOURCES
    BlockFix.cpp
    CheckIdioms.cpp
    CheckPlace.cpp
    CommaFix.cpp
    DroppedErrors.cpp
    ErrorCheckWriter.cpp
    ExtentName.cpp
    FixProof.cpp
    GuardFix.cpp
    GuardProof.cpp
    LaunchErrorFix.cpp
    OtherBuilds.cpp
    Reaction.cpp
    SharedMemoryFix.cpp
    SourceEditor.cpp
    SwapFix.cpp
    ValueUsers.cpp
  USES ErrorFlow Faults Program Query Source Support Symbolic Trace
  PRECOMPILED_BY Source)
