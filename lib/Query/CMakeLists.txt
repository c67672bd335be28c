cuda_launch_library(
  SOURCES
    Evidence.cpp
    Extent.cpp
    FileAnalysis.cpp
    IndexShape.cpp
    KernelAttributes.cpp
    KernelView.cpp
    Scenario.cpp
  USES Arch Evaluator Source Symbolic Trace
  PRECOMPILED_BY Source)
