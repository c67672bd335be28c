# Finds, from their text alone, the files that are worth parsing.
cuda_launch_library(
  SOURCES
    LiveText.cpp
    NameSearch.cpp
    Outline.cpp
    WordIndex.cpp
  USES Compilation Program Support
  PRECOMPILED_BY Source)
