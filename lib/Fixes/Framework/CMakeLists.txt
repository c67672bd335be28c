cuda_launch_library(
  SOURCES
    FileLaunches.cpp
    FixContext.cpp
    FixProof.cpp
    KernelUsers.cpp
    LocalNames.cpp
    Mutation.cpp
    OtherBuilds.cpp
    Phrases.cpp
    ProgramText.cpp
    SourceEditor.cpp
    ValueUsers.cpp
  USES ErrorFlow Faults Program Query Source Support Symbolic Trace
  PRECOMPILED_BY Source)
