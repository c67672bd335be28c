cuda_launch_library(
  SOURCES
    LaunchCheck.cpp
    Session.cpp
    Wording.cpp
  USES Arch Faults Fixes Program Query Source Support Symbolic Trace
  PRECOMPILE <clang-tidy/ClangTidyCheck.h>)
