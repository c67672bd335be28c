cuda_launch_library(
  SOURCES
    CheckList.cpp
    Encoding.cpp
    Files.cpp
    Git.cpp
    Json.cpp
    Tokens.cpp
    WrittenLaunches.cpp
  LINK deps::clang)
