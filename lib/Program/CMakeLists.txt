cuda_launch_library(
  SOURCES
    Callers.cpp
    GlobalUses.cpp
    Program.cpp
    Unit.cpp
  USES Arch Source Support
  PRECOMPILED_BY Source)
