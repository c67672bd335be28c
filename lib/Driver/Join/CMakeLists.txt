# Joins the files' results into one report.
cuda_launch_library(
  SOURCES
    Exclusions.cpp
    MergeCeilings.cpp
    MergeFindings.cpp
    ReportBuilder.cpp
    UnseenLaunches.cpp
  USES Checks/Framework Compilation Driver/Files Driver/Report Driver/Results
    Program Support
  PRECOMPILED_BY Driver/Files)
