# The project's text with unsaved edits, and the log of what a parse read.
cuda_launch_library(
  SOURCES
    DependencyLog.cpp
    SourceBuffers.cpp
    SourceText.cpp
  USES Support
  LINK deps::clang
  PRECOMPILE
    <clang-tidy/ClangTidyOptions.h>
    <clang/Tooling/CompilationDatabase.h>
    <clang/Tooling/Core/Replacement.h>
    <llvm/Support/FormatVariadic.h>
    <llvm/Support/JSON.h>)
