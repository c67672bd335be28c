# From the bottom up: a folder uses only those before it.
add_subdirectory(Files)
add_subdirectory(Results)
add_subdirectory(Config)
add_subdirectory(Frontend)
add_subdirectory(Run)
add_subdirectory(Report)
add_subdirectory(Join)
add_subdirectory(Formats)
add_subdirectory(Fix)
add_subdirectory(Since)

# The command itself.
cuda_launch_library(
  SOURCES
    CommandLine.cpp
    Driver.cpp
    FragmentJobs.cpp
    LintRun.cpp
    OverwriteGuard.cpp
    UnknownSizes.cpp
  USES Arch Compilation Driver/Config Driver/Files Driver/Fix Driver/Formats
    Driver/Join Driver/Report Driver/Results Driver/Run Driver/Since Support
  PRECOMPILED_BY Driver/Files)
