cuda_launch_library(
  SOURCES
    Doubts.cpp
    GlobalTraffic.cpp
    Lane.cpp
    LaneValues.cpp
    Meetings.cpp
    Provenance.cpp
    Replay.cpp
    ScriptIndex.cpp
    SharedCells.cpp
  USES Arch Symbolic Trace
  PRECOMPILED_BY Source)
