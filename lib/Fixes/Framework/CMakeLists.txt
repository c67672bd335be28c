cuda_launch_library(
  SOURCES
    FixContext.cpp
    FixProof.cpp
    LocalNames.cpp
    OtherBuilds.cpp
    Phrases.cpp
    SourceEditor.cpp
    ValueUsers.cpp
  USES ErrorFlow Faults Program Query Source Support Symbolic Trace
  PRECOMPILED_BY Source)
