find_package(GTest REQUIRED)

# cuda_launch_unit_test(<name> SOURCES ... LINK ...) builds <name>Tests, which
# lit finds by that suffix.
function(cuda_launch_unit_test name)
  cmake_parse_arguments(ARG "" "" "SOURCES;LINK" ${ARGN})
  add_executable(${name}Tests ${ARG_SOURCES})
  target_link_libraries(${name}Tests PRIVATE ${ARG_LINK} GTest::gtest_main)
  set_target_properties(${name}Tests PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

cuda_launch_unit_test(Arch SOURCES ArchTest.cpp LINK CudaLaunchArch)
cuda_launch_unit_test(Symbolic SOURCES SymbolicTest.cpp SymbolicPropertyTest.cpp
  LINK CudaLaunchSymbolic)
cuda_launch_unit_test(Compilation
  SOURCES InvocationTest.cpp NvccTest.cpp ProjectTest.cpp
  LINK CudaLaunchCompilation)

cuda_launch_unit_test(Support SOURCES DirectivesTest.cpp LINK CudaLaunchSupport)
cuda_launch_unit_test(Index SOURCES LiveTextTest.cpp OutlineTest.cpp LINK CudaLaunchIndex)
cuda_launch_unit_test(Driver
  SOURCES FixerTest.cpp LaunchCountsTest.cpp SerializationTest.cpp
  LINK CudaLaunchDriverFix CudaLaunchDriverReport)

configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)
