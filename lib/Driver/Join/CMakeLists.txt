# Joins the files' results into one report.
cuda_launch_library(
  SOURCES
    Exclusions.cpp
    HostCallers.cpp
    MergeFindings.cpp
    OtherUsers.cpp
    ProjectFacts.cpp
    ReportBuilder.cpp
    UnseenLaunches.cpp
  USES Checks/Framework Compilation Driver/Files Driver/Report Driver/Results
    Program Summary Support
  PRECOMPILED_BY Driver/Files)
