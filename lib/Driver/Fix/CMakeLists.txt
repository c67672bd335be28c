# Applies, prints or exports the fixes.
cuda_launch_library(
  SOURCES
    ExportedFixes.cpp
    FixMode.cpp
    FixScope.cpp
    Fixer.cpp
    Patch.cpp
  USES Compilation Driver/Files Driver/Results Support
  PRECOMPILED_BY Driver/Files)
