cuda_launch_library(
  SOURCES
    CheckList.cpp
    Console.cpp
    Directives.cpp
    Encoding.cpp
    Files.cpp
    Git.cpp
    HeaderLookup.cpp
    Json.cpp
    KnownLibraries.cpp
    Paths.cpp
    Tokens.cpp
    WrittenLaunches.cpp
  USES CudaApi
  LINK deps::clang)
set_source_files_properties(Console.cpp PROPERTIES
  COMPILE_DEFINITIONS CUDA_LAUNCH_VERSION="${PROJECT_VERSION}")
