# Lints an earlier commit, for --since.
cuda_launch_library(
  SOURCES
    CommitFileSystem.cpp
    PastMacros.cpp
    PastRun.cpp
  USES Compilation Driver/Config Driver/Files Driver/Join Driver/Report
    Driver/Run Support
  PRECOMPILED_BY Driver/Files)
