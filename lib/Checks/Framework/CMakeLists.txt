cuda_launch_library(
  SOURCES
    BlockFinding.cpp
    CeilingFinding.cpp
    CeilingReports.cpp
    LaunchCheck.cpp
    LaunchRecorder.cpp
    NoLint.cpp
    Repeats.cpp
    Reporter.cpp
    Session.cpp
    Verdicts.cpp
    WitnessedFinding.cpp
    Wording.cpp
  USES Arch Faults Fixes Fixes/Framework Program Query Replay Source Support Trace
  PRECOMPILE <clang-tidy/ClangTidyCheck.h>)
