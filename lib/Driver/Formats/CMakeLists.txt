# Writes a report. Formats.def lists the formats.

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
    CeilingList.cpp
    CheckDocs.cpp
    EditorProtocol.cpp
    GitHubFormat.cpp
    GitLabFormat.cpp
    JsonFormat.cpp
    LaunchList.cpp
    OutputFormat.cpp
    Recognition.cpp
    RunSummary.cpp
    SarifFormat.cpp
    SourceExcerpt.cpp
    TextFormat.cpp
  USES Driver/Files Driver/Report Driver/Results Support
  PRECOMPILED_BY Driver/Files)
target_include_directories(CudaLaunchDriverFormats PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
