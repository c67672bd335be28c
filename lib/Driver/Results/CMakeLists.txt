# What is analysed, and what comes of it: data only.
cuda_launch_library(
  SOURCES
    FileJob.cpp
    FileResult.cpp
    Serialization.cpp
    WorkerOutput.cpp
  USES Checks/Framework Program Support
  PRECOMPILED_BY Driver/Files)
