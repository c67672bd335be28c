# clang-tidy's options for each file.

find_library(CLANG_TIDY_LIBRARY clangTidy REQUIRED
  PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH)

cuda_launch_library(
  SOURCES
    CheckNames.cpp
    Configuration.cpp
    Misspellings.cpp
  USES Support
  LINK ${CLANG_TIDY_LIBRARY} deps::clang
  PRECOMPILED_BY Driver/Files)
