find_library(CLANG_TIDY_LIBRARY clangTidy REQUIRED
  PATHS ${LLVM_LIBRARY_DIR} NO_DEFAULT_PATH)

# --explain and SARIF's help show the pages of docs/checks.
file(GLOB check_pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/docs/checks/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${check_pages})
set(cases "")
foreach(page IN LISTS check_pages)
  get_filename_component(name ${page} NAME_WE)
  file(READ ${page} text)
  if(text MATCHES "^# cuda-launch-${name}\n")
    string(APPEND cases ".Case(\"${name}\", R\"markdown(${text})markdown\")\n")
  endif()
endforeach()
file(CONFIGURE OUTPUT CheckDocs.inc CONTENT "@cases@" @ONLY)

cuda_launch_library(
  SOURCES
    Artifact.cpp
    Baseline.cpp
    Cache.cpp
    CheckDocs.cpp
    CiFormats.cpp
    CommandLine.cpp
    Configuration.cpp
    Driver.cpp
    Exclusions.cpp
    FileResult.cpp
    FindingConverter.cpp
    FixFormats.cpp
    FixScope.cpp
    Fixer.cpp
    Frontend.cpp
    HostCallers.cpp
    Inputs.cpp
    Job.cpp
    JsonFormat.cpp
    LaunchList.cpp
    Layer.cpp
    LeadingIncludes.cpp
    Lint.cpp
    OtherUsers.cpp
    OutputFiles.cpp
    ParsedSites.cpp
    Parser.cpp
    PastFindings.cpp
    PastMacros.cpp
    Precompile.cpp
    Program.cpp
    ProjectFacts.cpp
    RemovedSites.cpp
    Report.cpp
    SarifFormat.cpp
    Scheduler.cpp
    Selection.cpp
    SharedFlags.cpp
    Since.cpp
    Snapshot.cpp
    Sources.cpp
    Spelling.cpp
    SystemHeaders.cpp
    Tally.cpp
    TextFormat.cpp
    UnseenLaunches.cpp
    WorkerPool.cpp
  USES Checks Compilation
  LINK ${CLANG_TIDY_LIBRARY} deps::clang
  PRECOMPILE
    <clang-tidy/ClangTidyOptions.h>
    <clang/Tooling/CompilationDatabase.h>
    <clang/Tooling/Core/Replacement.h>
    <llvm/Support/FormatVariadic.h>
    <llvm/Support/JSON.h>)
target_include_directories(CudaLaunchDriver PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_compile_definitions(CudaLaunchDriver PRIVATE
  CUDA_LAUNCH_VERSION="${PROJECT_VERSION}")
