# Runs Clang and the checks, in a worker.
cuda_launch_library(
  SOURCES
    Damage.cpp
    ErrorLog.cpp
    FindingConverter.cpp
    LayerDecls.cpp
    OpenTree.cpp
    ParsedSites.cpp
    PchLayer.cpp
    Precompile.cpp
    RemovedSites.cpp
    Repairs.cpp
    RunChecks.cpp
    RunClang.cpp
    Salvage.cpp
    SkipBodies.cpp
    TokenLog.cpp
  USES Arch CudaApi Driver/Config Driver/Files Driver/Results Program Source Support
  PRECOMPILE
    <clang-tidy/ClangTidyOptions.h>
    <clang/Frontend/CompilerInstance.h>
    <clang/Frontend/FrontendAction.h>
    <clang/Sema/Sema.h>
    <clang/Serialization/ASTReader.h>
    <clang/Tooling/CompilationDatabase.h>)
